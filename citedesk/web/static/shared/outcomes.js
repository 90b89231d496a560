// Each outcome has its own words, icon and colour, so that none rests on colour alone.

export const OUTCOMES = {
  answered: { label: "Answered", icon: "check", tone: "good" },
  unknown: { label: "No answer found", icon: "question", tone: "warn" },
  needs_input: { label: "Over to you", icon: "speech", tone: "info" },
  refused: { label: "Can't help with this", icon: "barred", tone: "bad" },
};
