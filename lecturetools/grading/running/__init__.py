"""The grader's `run` stage: a notebook, confined, to an outcome for each check.

Without starting a process:

    notebook.py   what is kept of a student's file
    homework.py   a homework's cells, today and in each copy that was handed out
    placing.py    which copy a notebook began as, and what each of its cells is
    ids.py        the id that a notebook sets
    names.py      the names that a piece of code sets and uses
    digests.py    all that a run depends on
    results.py    what a run found

The run itself, from the outside in:

    batch.py      the solutions first, then the class
    trial.py      the solutions alone, before `release` hands a homework out
    marking.py    one notebook: each question's best attempt
    answers.py    the cells in which a student answered a question
    attempts.py   the steps of each attempt
    doubts.py     the losses that may not be the student's fault
    reasons.py    the feedback for a lost check
    process.py    the student's process and its limits
    sandbox.py    what that process can see
    messages.py   what is asked of it, and what it replies
    inside.py     the part that runs in it
"""
