task: |
  Say what the note asserts of the thing that the question names. For a test, a positive result is "has" and a negative one "lacks".
  has: the person whom the note is about has it, or is it, now.
  had: they had it, and it is over or was treated.
  may have: it is suspected of them, or the note contradicts itself.
  lacks: it is plainly denied of them.
  lacks now: it is denied only for the present.
  relative has: a blood relative has or had it.
  relative may have: it is suspected of a blood relative.
  family lacks: it is denied of the whole family.
  both lack: it is denied of them and of the whole family.
  nothing: it is only discussed, planned, required, unknown or not tested; it is denied only in part, or of some relatives; it is about somebody unrelated; or other words make it another thing.
