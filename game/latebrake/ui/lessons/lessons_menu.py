"""Choosing a lesson."""

from functools import partial

from latebrake.career.lessons import LESSONS, Lesson, next_lesson
from latebrake.ui.kit.box import Box
from latebrake.ui.kit.canvas import Canvas
from latebrake.ui.kit.rows import Button, Row
from latebrake.ui.lessons.lesson_page import draw_steps
from latebrake.ui.lessons.lesson_screen import LessonScreen
from latebrake.ui.menu import Menu


class LessonsMenu(Menu):
    title = "Lessons"

    def open(self) -> None:
        super().open()
        self.focus = LESSONS.index(next_lesson(self.shell.profile.load()) or LESSONS[self.focus])

    def rows(self) -> list[Row]:
        passed = self.shell.profile.value.lessons
        return [
            Button(lesson.title, partial(self._start, lesson), "Passed" * (lesson.id in passed), about=lesson.task)
            for lesson in LESSONS
        ]

    def draw_side(self, canvas: Canvas, room: Box) -> None:
        draw_steps(canvas, LESSONS[self.focus], room)

    def _start(self, lesson: Lesson) -> None:
        self.shell.show(LessonScreen(self.shell, lesson, way_back=[self]))
