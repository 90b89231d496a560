task: |
  Say what the words in question, from the top of a note, are.
  written: the date of the note, letter or visit itself.
  born: the birth date of the person whom the note is about.
  name: that person's name.
  identifier: that person's record number.
  other: anything else, such as the date of a test, or the name of the writer.
