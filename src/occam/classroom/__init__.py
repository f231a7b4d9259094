"""Running a class: homework, the file that is handed in, and the gradebook."""
