"""The screens of the career, the garage and the time trial."""
