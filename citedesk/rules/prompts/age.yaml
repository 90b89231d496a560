task: |
  Say "yes" if the number in question is the present age of the person whom the note is about.
  Say "no" if it is somebody else's age, their age at another time, a limit, or no age.
