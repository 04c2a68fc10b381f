description: Words around a marker. Every splitting lexicon starts with these classes.

classes:
  # These belong to the connective, not to its host: "only when", "shortly after". Of two words, the
  # first does, where the second follows it.
  marker_modifiers: [only, just, even, especially, particularly, mainly, mostly, largely, partly, partially,
    primarily, simply, merely, precisely, possibly, perhaps, probably, presumably, apparently, usually, shortly,
    soon, immediately, ever, almost, long after, long before, not long, right after, right before, directly after,
    all while]
  # With numbers, these measure a time span: "at least a week after".
  time_amounts: [a, an, few, several, many, some, half, couple, of, more, less, than, about, around, nearly,
    almost, just, only, barely, roughly, exactly, mere, at, least]
  # A marker inside one of these is not a connective.
  idioms: [sooner or later, as though, so to speak, or so, so far, so is, so are, so was, so were, so did, so does, so too,
    and so far, and so on, and so is, and so are, and so was, and so were, and so did, and so does,
    and so has, and so have, and so had, and so do, and so will, and so would, and so can,
    so long as, and so long, and so many, and so much, and so few, and so little,
    now and then, before long, never before, before and, when it comes to, when it came to, all but, nothing but, help but, do but, anything but,
    and as a result of, a time when, "though ,"]
  # After one of these or a reporting verb, "when" opens a question: "She knew when he left".
  question_verbs: [know, knows, knew, known, ask, asks, asked, wonder, wondered, remember, remembers,
    remembered, recall, recalls, recalled, tell, see, saw, decide, decided, determine, determined, specify,
    reveal, revealed, disclose, confirm, explain, describe, described, forget, forgot]
