description: What decides where a sentence ends, and how tokenised text is written out. The code reads each class by name.

classes:
  # These stand before a name, so their full stop does not end a sentence.
  lower_case_titles: [v., vs., e.g., i.e., cf., viz., a.k.a., approx., incl., esp.]
  titles: [$lower_case_titles, mr., mrs., ms., mx., messrs., mme., mlle., dr., drs., prof., profs.,
    sen., sens., rep., reps.,
    gov., govs., pres., gen., lt., lieut., col., sgt., capt., cpt., maj., cpl., pvt., pte., pfc., spc.,
    adm., brig., cmdr., cdr., comdr., ens., rev., revd., fr., msgr., mgr., br., hon., rt., atty., supt.,
    det., insp., const., cst., ofc., dep., cllr., coun., ald., amb., asst., assoc., comm., commr., sec.,
    secy., treas., dir., exec., adv., engr., eng., arch., smt., shri., sh., st., ste., sts., mt., ft.,
    pt.]
  # Titles that also end an address.
  streets: [st., dr.]
  # These stand before a number. Before a capital they are read as any other word.
  before_numbers: [no., nos., fig., figs., vol., vols., art., ch., chap., p., pp., para., op., est., c., ca.,
    ext., tel., rs., rte., hwy., apt., ep., jan., feb., mar., apr., jun., jul., aug., sep., sept., oct.,
    nov., dec.]
  # These may end a sentence or stand inside one, as may any word like "U.S." or "p.m.".
  abbreviations: [$abbreviations, ph.d., plc., pty., llc., mfg., intl., natl., univ., inst., assn., govt.,
    esq., blvd., rd., ln., sq., al., oz., ft., lb., lbs., hr., hrs., min., mins., yr., yrs., calif., fla., ga.,
    md., mich., minn., mo., pa., tenn., va., wis., ky., ala., ariz., colo., conn., del., ind., kan., la.,
    mont., neb., nev., okla., vt., wyo., ont., que., alta., sask., tue., tues., thu., thurs., fri., mon.]
  # The same, but only with a capital: otherwise they are ordinary words.
  capitalised_abbreviations: [ill., mass., wash., ark., miss., ore., wed., sat.]
  # After an abbreviation, these go on with the sentence: "the U.S. Senate", "9 a.m. Monday".
  after_abbreviations: [senate, congress, house, president, vice, secretary, state, department, treasury,
    supreme, district, circuit, court, attorney, army, navy, air, marine, marines, coast, military,
    embassy, ambassador, government, federal, national, security, general, special, trade, customs,
    border, immigration, census, centers, food, geological, environmental, securities, energy, justice,
    defense, commerce, postal, forest, bureau, office, agency, chamber, capitol, constitution, bank,
    intelligence, open, olympic, soccer, central, human, high, world, prime, foreign, parliament, council, commission,
    sen, rep, gov, ceo, chief, chairman, monday, tuesday, wednesday, thursday, friday, saturday, sunday,
    et, est, edt, ct, cst, cdt, mt, mst, mdt, pt, pst, pdt, gmt, bst, cet, utc, eastern, pacific, jan,
    feb, aug, sept, oct, nov, dec]
  # A single letter after one of these is not an initial: "vitamin C."
  lettered: [vitamin, vitamins, hepatitis, influenza, plan, type, class, grade, group, pool, series, serie,
    model, category, section, part, appendix, annex, exhibit, schedule, block, wing, gate, terminal,
    platform, zone, division, option, point, letter, generation, gen, war, formula, degrees, size]
  # Names that hold a mark.
  names_with_marks: [yahoo!, jeopardy!, wham!, yum!, e!, ok!, hello!, oklahoma!, mia!, panic!, ho!, which?]
  # With a capital, one of these shows that a sentence starts.
  openers: [$subject_pronouns, $determiners, $prepositions, $coordinators, $subordinators, $wh_words,
    $sentence_adverbs, additionally, accordingly, afterward, conversely, likewise, simultaneously,
    thereafter, overall, last, people, officials, critics, researchers]
  speech_verbs: [$reporting_verbs, asked, asks, shouted, shouts, yelled, cried, exclaimed, replied, replies,
    demanded, wondered, screamed, called, tweeted, joked, quipped, laughed, recalled, recalls, responded,
    answered, continued, declared, insisted, inquired, enquired, snapped, whispered, posted, chanted]
  # A line that ends in one of these has not finished its sentence.
  dangling: [$prepositions, $coordinators, $subordinators, $auxiliaries, a, an, the, that, his, its, their,
    our, than, who, whose, which, said, told]
  # A short name after one of these is a place or a date, and no unknown title: "in Iran."
  before_places: [in, at, into, across, since, until, last, next, this, the, on]
  # A sentence hardly ends on one of these and a name: "heard that Whizz! Radio".
  before_subjects: [that, because, although, whether, while, if, when]
  domains: [com, org, net, io, co, gov, tv, fm, js, ai]
  short_names: [may, june, july, iran, iraq, cuba, peru, asia, rome, ohio, iowa, utah, gaza, mali, god, bush]

  # In tokenised text, a hyphen before one of these is a dash: "the bridge - a rusty span".
  after_dash: [a, an, the, and, but, or, nor, so, yet, which, who, whose, where, when, while, that, this,
    these, those, he, she, it, we, they, you, there, his, her, its, their, our, my, your, is, are, was,
    were, has, have, had, would, could, although, though, because, if, as, with, from, for, including,
    especially, particularly, mostly, mainly, namely, such, not, even, also, both, either, some, many,
    most, often, usually, perhaps, possibly, however, despite, after, until, now, then, just, previously, primarily]
  clause_starts: [$subject_pronouns, this, these, however]
  # A hyphen after one of these joins: "well - known".
  compound_starts: [well, ill, self, non, anti, pro, ex, co, re, pre, post, mid, semi, multi, sub, vice,
    all, half, high, low, long, short, full, part, so, best, one, two, three, four, five, first, second]
  # A spaced hyphen between one of these and a number is a minus sign.
  before_minus: [to, of, at, from, by, between, below, above, about, around, than, as, and, or,
    is, are, was, were, be, been, reach, reaches, reached, reaching, hit, hits, equals, averages]
  # And here it is a hyphen.
  before_numbered: [top, under, over, type, level, grade, phase, stage, class, tier, number, day, par]
  # Two of these show that a short text is English. Other languages hardly have them.
  only_english: [the, and, was, were, of, with, that, this, from, which, who, by, has, have, had, he, she, they, his,
    its, their, it, is, are, but, to, at, as, been, after, when, not]
  # With DiscoFuse's own, these are the connectives that are looked for in a fusion that has no label.
  more_connectives: [as a consequence, even so, even though, though, nonetheless, in addition, indeed, in the meantime,
    likewise, whilst, when, after, before, afterwards, later, besides, by contrast, in contrast]
