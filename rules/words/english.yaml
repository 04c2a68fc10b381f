description: English word classes that the fusion rule sets share.

classes:
  subject_pronouns: [i, you, he, she, it, we, they, there]
  determiners: [a, an, the, this, that, these, those, his, her, its, our, their, my, your, some, many,
    most, all, both, each, every, few, several, no, none, other, others, another, such, much, more,
    any, either, neither, one, two, three, four, five, six, seven, eight, nine, ten, half, nobody,
    nothing, everyone, everybody, everything, someone, somebody, something, various, numerous]
  prepositions: [about, above, according, across, after, against, along, among, amongst, apart, around,
    aside, at, before, behind, below, beneath, beside, besides, between, beyond, by, despite, due,
    during, following, for, from, in, inside, into, like, near, of, on, outside, over, owing, prior,
    through, throughout, to, toward, towards, under, unlike, until, upon, with, within, without]
  coordinators: [and, but, or, nor, so, yet]
  subordinators: [although, as, because, if, once, since, though, unless, when, whenever, whereas,
    whether, while, whilst, after, before, until, where]
  wh_words: [who, whom, whose, which, what, where, when, why, how]
  sentence_adverbs: [again, also, afterwards, consequently, currently, earlier, even, eventually, finally,
    first, furthermore, generally, hence, here, however, indeed, initially, instead, just, later, maybe,
    meanwhile, moreover, nevertheless, next, nonetheless, not, now, often, only, originally, otherwise,
    perhaps, plus, previously, rather, recently, shortly, similarly, sometimes, soon, still, then,
    therefore, thus, today, tomorrow, typically, unfortunately, usually, well, yes, yesterday]
  auxiliaries: [am, is, are, was, were, has, have, had, do, does, did, can, ca, cannot, could, may, might,
    must, shall, should, will, wo, would, "'m", "'re", "'ve", "'ll", "'d"]
  irregular_pasts: [ate, became, began, bought, broke, brought, built, came, caught, chose, drew, drove,
    fell, felt, flew, fought, found, gave, got, grew, heard, held, kept, knew, led, left, lost, made,
    meant, met, paid, ran, rose, said, sang, sat, saw, sent, sold, spent, spoke, stood, struck, swam,
    taught, thought, threw, told, took, went, withdrew, woke, won, wore, wrote]
  present_verbs: [allows, appears, becomes, begins, believes, comes, contains, continues, decides, exists,
    fails, feels, finds, follows, gets, gives, goes, includes, include, keeps, knows, lies, makes, occurs,
    occur, provides, refuses, remains, remain, requires, says, seems, seem, sees, serves, suggests, takes,
    tells, tends, tend, thinks, tries, wants]
  reporting_verbs: [said, says, say, told, tells, added, adds, wrote, writes, noted, notes, explained,
    argued, argues, claimed, claims, reported, reports, stated, warned, believes, thinks, think, according]
  # A cheap sign that some words are a clause.
  finite_verbs: [$auxiliaries, $irregular_pasts, $present_verbs, "*ed", "he *", "she *", "they *",
    "we *", "i *"]

  # The engine reads the next two by name.
  # Words that are lower-cased when a rewrite moves them off the start of a sentence.
  common_words: [$subject_pronouns, $determiners, $prepositions, $coordinators, $subordinators, $wh_words,
    $sentence_adverbs, people, children, men, women, police, students, players, fans, critics, members,
    residents, officials, researchers, scientists, studies, results, things, tickets, prices, sales,
    plans, work, construction, production, research, evidence, adults, animals, males, females, visitors,
    teams, games, reports, workers, numbers, details, last, early, local, former, recent, modern, similar,
    further, large, small, traditional, initial, subsequent, current, previous, certain, different, fewer]
  # In untokenised text, a sentence that ends in one of these is not merged with the next.
  abbreviations: [etc., inc., ltd., co., corp., jr., sr., st., ave., bros., dept., no.]
