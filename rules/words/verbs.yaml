description: What verbs and adverbs do, where the parse does not show it. Verbs stand in their base form.

classes:
  # What follows one of these is somebody's claim, thought or wish.
  attitude_verbs: [say, tell, add, write, note, explain, argue, claim, report, state, warn, believe, think, deny,
    insist, suggest, allege, admit, acknowledge, announce, confirm, declare, predict, expect, fear, hope, feel, know,
    find, show, reveal, indicate, ask, wonder, doubt, suppose, guess, mean, agree, complain, contend, maintain, assert,
    estimate, conclude, recall, remember, reply, respond, continue, tweet, testify, concede, stress, emphasize,
    observe, remark, comment, joke, quip, promise, vow, pledge, point, caution, speculate, realize, realise, learn,
    hear, seem, appear, imagine, assume, worry, wish, charge, rule, reckon, read, urge, demand, recommend, propose]
  # These can also stand after what is said: ", she added".
  speaking_verbs: [say, tell, add, write, note, explain, argue, claim, report, state, warn, believe, think, insist, suggest,
    allege, admit, acknowledge, announce, confirm, declare, predict, find, show, reveal, ask, continue, tweet, testify,
    conclude, recall, reply, respond, observe, remark, comment, joke, quip, contend, guess, suppose, read, indicate]
  # A split may say one of these twice: "She said A. She also said B."
  repeatable_verbs: [say, testify, conclude, tell, write, note, explain, argue, claim, report, state, warn, believe, think, insist, suggest, allege,
    admit, acknowledge, announce, confirm, declare, predict, find, show, reveal, indicate, demonstrate, observe, propose, feel, stress]
  # What follows these is taken to be true.
  factive_verbs: [know, realize, realise, remember, mean, show, find, learn, seem, appear, reveal]
  revealing_verbs: [know, realize, realise, remember, learn, reveal, discover]
  # What follows one of these and `of` or `to` is only alleged: "accused of lying", "said to be".
  alleging_verbs: [accuse, suspect, allege, charge, deny, say, believe, think, rumour, rumor, report, claim, expect]
  # After a passive, these start an active: "was born in Leeds and studied law".
  active_verbs: [die, move, study, graduate, serve, work, live, remain, retire, return, play, peak, debut, go, come,
    become, begin, start, end, continue, last, stay, arrive, emigrate, immigrate, settle, compete, participate, appear,
    star, belong, consist, exist, occur, happen, lie, stand, sit, run, fall, rise, grow, fail, succeed, manage, try,
    attempt, refuse, decide, agree, want, seem, escape, flee, resign, travel, sail, sink, open, close, reopen, premiere,
    air, chart, finish, win, lose, fight, suffer, plead, apologize, apologise, speak, say, enlist, enroll, survive,
    recover, collapse, operate, function, contribute, lead, result, focus, specialize, look, wait, teach, spend, leave,
    walk, expand, act, perform, train, feature, join, score, qualify, advance, progress, proceed, merge, split, evolve,
    emerge, flow, remarry, marry, reside, relocate, transfer, succumb, struggle, campaign, lecture, practice, practise,
    swim, drive, ride, fly, land, crash, explode, vanish, disappear, surrender, retreat, withdraw, tour, sing,
    help, hope, plan, intend, choose, learn, like, agree, respond, react, protest, object, complain, cry, laugh]
  # And these go on with it, unless an object follows: "was built in 1931 and raised in 1958".
  passive_verbs: [release, publish, raise, educate, bury, inter, sentence, build, rebuild, complete, demolish, destroy,
    replace, restore, renovate, launch, commission, decommission, scrap, sell, buy, purchase, acquire, produce, direct,
    design, found, establish, dedicate, consecrate, ordain, arrest, charge, convict, jail, imprison, execute, kill,
    wound, injure, capture, send, take, bring, put, place, hold, keep, use, add, remove, convert, assign, promote,
    introduce, adopt, approve, sign, ratify, record, film, broadcast, distribute, deliver, install, abandon, list,
    treat, question, detain, fine, ban, suspend, remand, force, order, tell, ask, own, locate, situate, base, know,
    make, print, translate, edit, surround, cover, connect, link, repair, extend, rush, transport, deport, induct,
    swear, write, compose, develop, manufacture, incorporate, register, designate, nominate, select, draft, trade,
    baptize, baptise, christen, cremate, knight, honor, honour, recognize, recognise, describe, identify, discover,
    lay, paint, carve, fit, equip, arm, store, load, ship, carry, redesign, rework, refurbish, remodel, enlarge, alter,
    modify, upgrade, cancel, postpone, dissolve, abolish, absorb, annex, occupy, seize, hang, shoot, murder, beat,
    torture, rob, steal, rescue, free, pardon, acquit, dismiss, expel, fire, hire, employ, pay, fund, finance, organize,
    maintain, manage, administer, govern, bound, protect, preserve, display, exhibit, show, present, offer, include]
  # These stay passive with a noun after them: "and renamed Ashby".
  naming_verbs: [name, rename, call, nickname, dub, title, entitle, appoint, elect, re-elect, award, crown, designate,
    redesignate, consider, declare, deem, pronounce, vote, rank, label, christen, style, create]
  # As a participle or after `which`, these tell what the whole statement brought about.
  consequence_verbs: [cause, result, lead, mean, make, allow, enable, leave, force, prompt, spark, trigger, give, bring,
    put, create, help, raise, suggest, indicate, imply, reflect, mark, provoke, require, prevent, reduce, increase,
    ensure, pave, render, permit, encourage, prove, show, draw, anger, send, set, kill, injure, fuel, boost, end, add,
    happen, explain, surprise, earn, cost, signal, highlight, underscore, push, turn, limit, lower, eliminate, provide,
    reinforce, demonstrate, reveal, confirm, generate, delay, yield, facilitate, outlaw, simplify, support,
    annoy, upset, please, delight, worry, embarrass, irritate, amuse, puzzle, frustrate]
  # Of those, the ones that a person is seldom the subject of.
  impersonal_verbs: [cause, result, mean, allow, enable, prompt, spark, trigger, suggest, indicate, imply, reflect, mark,
    provoke, pave, render, permit, fuel, underscore, ensure, signal, reinforce, demonstrate, yield, facilitate, confirm, simplify, reduce]
  # Participles that act as prepositions, or have no subject of their own.
  prepositional_participles: [including, according, following, depending, regarding, concerning, considering, excluding,
    ranging, starting, beginning, ending, assuming, barring, pending, owing, judging, speaking, using, given, provided,
    providing, granted, compared, based, coupled, combined, counting, notwithstanding, involving, meaning, dating,
    varying, preceding, lasting, totaling, totalling, culminating, looking, going, being, taken, followed, said, put,
    stated, reflecting, failing, accounting, adjusted]
  # A past participle of these tells a lasting state, and of others an event.
  state_verbs: [head, lead, back, chair, fund, finance, separate,
    know, locate, situate, base, own, call, name, nickname, surround, use, operate, serve, sponsor,
    consider, regard, refer, headquarter, bound, border, connect, link, cover, compose, characterize, dedicate, aim,
    intend, set, run, manage, maintain, title, entitle, abbreviate, spell, style, affiliate, associate, recognize]
  # What these tell is over, whatever the host's tense: "is a film directed by Reed".
  making_verbs: [direct, write, produce, release, publish, build, found, establish, create, design, develop, form, record,
    introduce, launch, construct, invent, discover, complete, open, perform, paint, adapt, shoot, film, erect, start]
  # These need no more words, so "and" after one starts a new statement: "He resigned and left town".
  complete_verbs: [resign, retire, die, leave, agree, refuse, fail, escape, recover, survive, return, graduate, collapse,
    disagree, decline, apologize, apologise, laugh, smile, nod, sigh, quit, disband, divorce, marry, arrive, sink, close]
  # With these, "where" is a goal: "Leeds, where she is heading".
  going_verbs: [go, head, travel, move, come, return, send, take, bring, flee, fly, relocate]
  # These only place an event, and say nothing without a time: "The vote came".
  placing_verbs: [come, happen, occur, follow, begin, start, arise, emerge, date, last, watch, recall]
  # As a participle, one of these may describe the noun before it.
  describing_verbs: [consist, comprise, feature, contain, cover, measure, span, represent, depict, show, stretch,
    extend, weigh, house, serve, connect, link, star, offer, run, lie, bear, resemble, belong, hold, carry,
    outline, detail, describe, list, document, illustrate, lack, sit]
  # What comes "before" one of these may never have happened.
  preventing_verbs: [contain, fix, remove, correct, die, stop, prevent, kill, cancel, withdraw, abandon, intervene, escape, flee, catch, arrest, end,
    halt, destroy, collapse, resign, need, require, want, take, wait]
  weather: [rain, raining, rained, snow, snowing, snowed, cold, hot, dark, late, early, windy, sunny, foggy, freezing]
  negations: [not, "n't", "n’t", never, "no", nobody, nothing, none, neither, nor, hardly, scarcely, barely, rarely, seldom]
  # Before a verb, these may qualify the next verb too.
  hedges: [only, perhaps, maybe, probably, possibly, allegedly, reportedly, apparently, supposedly, presumably, hopefully,
    likely, ideally, sometimes, occasionally, almost, nearly, otherwise]
  # A statement that ends so has lost what these words led to.
  loose_endings: [and, or, but, just, simply, only, even, mostly, partly, largely, mainly, precisely, in part,
    in large part, at least, do so, does so, did so, done so, doing so, however, back, first time, despite this, after that, of course, importantly, notably,
    the day, the days, the night, the week, the weeks, the month, the months, the year, the years]
  recent_times: [this week, last week, this month, yesterday, today, on monday, on tuesday, on wednesday, on thursday,
    on friday, on saturday, on sunday]
  future_times: [next year, next month, next week, tomorrow]
  dependent_openers: [with, although, because, if, once, since, though, unless, when, whenever, whereas, whether, while,
    whilst, after, before, until, where, despite, by the time, as soon as, as long as]
  list_openers: [including, such as]
  turning_subordinators: [while, whilst, whereas, although, though]
  conditionals: [each time, every time, if, unless, whenever, whether, provided that, as long as, so long as, in case $subject_pronouns, in case the, suppose, assuming, lest]
  # In the present, a fronted clause with one of these is a condition.
  generalisers: [when, once, should, until, where]
  covering_subordinators: [because, since, if, unless, whenever, whereas, whether, whilst, until, where]
  # An "and" after one of these may add a second reason or aim, and after one of the next, outside a story, a second condition.
  reason_words: [because, since, so]
  condition_words: [$generalisers, as, wherever, while]
  # What opens a sentence covers both of its statements, unless it is a story's setting or starts with one of these.
  linking_openings: [also, again, then, later, now, today, here, there, first, second, third, next, finally, eventually, however,
    thus, therefore, hence, moreover, furthermore, additionally, meanwhile, instead, indeed, still, so, well, plus, afterwards,
    nevertheless, nonetheless, consequently, subsequently, similarly, likewise, conversely, recently, currently, originally,
    initially, previously, lastly, ultimately, interestingly, importantly, notably, unfortunately, fortunately, suddenly,
    actually, in addition, in fact, in particular, in contrast, by contrast, as a result, for example, for instance, of course,
    on the other hand, in the end, in turn, at the same time, after all, even so, in other words, briefly, in short, too, overall, soon,
    rather, in summary, in conclusion, please, yet, accordingly, besides, luckily, sadly, anyway]
  # These are no setting, even in a story.
  hedging_openings: [$hedges, in theory, in principle, in part, as far as, in one version, on average, to the best, by reports, when possible, where possible,
    without, except, pending, subject to, had]
  # After "not X but", one of these shows which relation is meant.
  contrast_signals: [instead, rather, still, nevertheless, nonetheless, later, eventually, also, do, does, did, can, could, may, might]
  # An adverbial that a cut puts in would clash with one of these.
  clashing_adverbials: [however, nevertheless, nonetheless, instead, so, certainly, surely, still, yet, meanwhile, therefore, thus,
    of course, indeed, again, then again, well, unfortunately, fortunately, yeah, yes, like]
  # A subject that starts with one of these points to the sentence before.
  pointers: [this, that, these, those, such]
  # After "can do X and", one of these may state a plain fact.
  lasting_verbs: [tend, lack, need, require, suffer, remain, seem, appear, have, cost, contain, include, depend, know, want]
  # A thing does these, or has them done to it.
  moving_verbs: [transfer, move, return, relocate, split, merge, expand, train, perform, operate, recover, score, drive, fly, withdraw, feature]
  # These show whether a subject that no list of nouns has is a thing or may be a person.
  verbs_of_things: [contain, comprise, consist, span, flow, border, inhibit, encode, locate, situate, manufacture, demolish, expire]
  verbs_of_people: [marry, die, bear, divorce, graduate, study, retire, resign, walk, smile, laugh, nod, sigh, think, believe, feel, say, tell,
    ask, speak, reply, shout, whisper, look, sit, sleep, eat, drink, wear, live, arrest, elect, appoint, hire, kill, bury, teach, sing, write, plead]
  # What follows one of these and "to" has not happened yet.
  planning_verbs: [hope, plan, aim, intend, want, wish, seek, expect, try, attempt, propose, promise, pledge, vow, threaten, agree, offer,
    need, prepare, look, set, schedule, strive, mean, like, ask, urge, refuse, goal, proposal, intention, bid, effort, due, likely, about]
  # What these speak of need not exist: "We sought a marker that ...".
  seeking_verbs: [seek, need, require, want, define, propose, lack, mean, imagine, look, search, call, prefer, request]
  # At the end of "A and B", these speak of both.
  joint_endings: [respectively, both of which, all of which, each of which, ", so that", ", all as", in an effort, in both cases]
  opening_contrasts: [but, however, yet, nevertheless, still]
  comparisons: [as, same, such, so, just, much]
  correlatives: [either, neither, not only, not just, not merely, not simply]
