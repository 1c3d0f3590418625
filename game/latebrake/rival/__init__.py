"""The computer's drivers. They read the cars and give commands, from outside the tick."""
