"""`lecturelib grade`: from a course site's download to its upload.

Data flows one way, through five stages. Each is made of functions from frozen values to new
ones. Only the first and the last touch the marks folder, apart from the stored runs. Start at
`session.grade`, which calls them in order.

    read      intake.py         the files in a folder or a zip            -> File
              folder.py         what the marks folder keeps               -> File, Memory
              roster.py         the course site's sheet                   -> Roster
              markers.py        written*.csv                              -> Entry
              adjustments.py    adjustments.csv                           -> Adjustment
              upgrade.py        a folder of an earlier format, once
    identify  arrivals.py       which files are new, and what they replace
              students.py       whose each file is, and which counts      -> Student
              answers.py        which text is a written answer            -> Answer
    run       runs.py           the stored runs, and when to run again    -> Run
              running/          one notebook, confined; it has its own map
    score     points.py         one file's points                         -> Card
              score.py          one student's score                       -> Final or Waiting
              changes.py        what changed since the last run, and why  -> Change
    write     rows.py           a row for each file, with its notes       -> FileRow
              reports.py        grades.csv, waiting.csv, changes.csv and the lines to print
              written_sheet.py  written.csv
              backups.py        a copy of each version of it, by which an older one is known
              pages.py          the feedback, marking and summary pages
              upload.py         the two files for the course site

They share files.py, memory.py and waiting.py for their values, and sheets.py, storage.py and
typesetting.py for reading and writing.

Four rules hold throughout, and tests/grading/test_random_terms.py plays terms against them.

- We decide only what we are sure of. A new kind of doubt is a new `Wait` (see waiting.py), and
  never a 0 or a note beside a final score.
- A person's decision belongs to what that person saw. A mark has the key of its answer, a choice
  has the code of its facts, and an adjustment is bound to the work and the points that it corrects.
- A file is known by its content. Its date is never read.
- A final score changes only with that student's work, a decision about it, or the tests.
"""
