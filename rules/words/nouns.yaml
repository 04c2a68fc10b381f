description: What a noun stands for. A noun that no list has is repeated, and never becomes a pronoun.

classes:
  # These settle `he` or `she`, as the noun itself or before a name.
  men: [man, boy, father, dad, son, brother, husband, uncle, nephew, grandfather, grandson, king, prince, duke,
    emperor, lord, sir, mr, mr., spokesman, businessman, congressman, boyfriend, widower, monk, pope]
  women: [woman, girl, mother, mum, mom, daughter, sister, wife, aunt, niece, grandmother, granddaughter, queen,
    princess, duchess, empress, lady, dame, mrs, mrs., ms, ms., miss, actress, spokeswoman, businesswoman,
    congresswoman, chairwoman, girlfriend, widow, nun, baroness]
  # A name after one of these is a person's.
  roles: [president, senator, sen., rep., representative, governor, gov., mayor, minister, secretary, chancellor,
    judge, justice, dr, dr., doctor, professor, prof., general, gen., colonel, col., captain, capt., sergeant, sgt.,
    admiral, bishop, chairman, director, coach, manager, leader, chief, attorney, lawyer, officer, striker, singer,
    actor, author, writer, producer, executive, analyst, candidate, nominee, speaker, ambassador, adviser, advisor,
    commissioner, counselor, sheriff, correspondent, journalist, reporter, editor, founder, ceo, mp, republican, democrat]
  people: [$men, $women, $roles, person, people, men, women, children, child, baby, friend, colleague, partner, parent,
    cousin, member, official, student, teacher, worker, player, winner, owner, driver, pilot, soldier, commander,
    artist, painter, poet, novelist, composer, musician, guitarist, drummer, vocalist, songwriter, rapper, dancer,
    architect, engineer, scientist, economist, historian, scholar, researcher, expert, specialist, strategist,
    consultant, aide, assistant, deputy, head, fellow, activist, critic, politician, lawmaker, legislator, diplomat,
    prosecutor, defendant, suspect, victim, witness, patient, nurse, physician, surgeon, priest, pastor, rabbi,
    farmer, baker, clerk, merchant, banker, investor, billionaire, entrepreneur, employee, resident, native,
    citizen, immigrant, voter, supporter, fan, veteran, teenager, footballer, midfielder, defender, goalkeeper,
    athlete, champion, captain, star, host, presenter, columnist, contributor, commentator, spokesperson, counsel,
    lobbyist, conservative, liberal, opponent, rival, ally, predecessor, successor, graduate, volunteer, chair,
    dean, principal, lecturer, philosopher, mathematician, physicist, chemist, designer, photographer, filmmaker,
    comedian, user, customer, passenger, troops, police, staff, detective, agent, advocate, organizer, gunman,
    cricketer, wrestler, boxer, swimmer, cyclist, golfer, pitcher, catcher, goaltender, skater, pianist, violinist,
    conductor, sculptor, playwright, screenwriter, cartoonist, illustrator, broadcaster, educator, academic, prelate,
    theologian, philanthropist, inventor, explorer, statesman, botanist, biologist, astronomer, linguist, personality,
    independent, incumbent, co-founder, pollster, psychologist, neighbor, neighbour, senior, sophomore, freshman]
  # These may be people too, so "it" never stands for one.
  may_be_people: [chef, cook, guard, thief, guest, maid, spy, crook, fool, guy, lad, kid, teen, youth, adult, pupil, boss, heir, bride, groom, spouse,
    sibling, twin, orphan, slave, knight, earl, baron, count, sultan, tsar, shah, imam, abbot, deacon, prophet, saint, hero, heroine, villain,
    rebel, recruit, cadet, scout, troop, cop, vet, dude, chap, bloke, mate, buddy, pal, nanny, smith, shepherd, landlord, landlady, envoy,
    jockey, umpire, quarterback, halfback, forward, rookie, novice, amateur, virgin, victor, idol, celebrity, tycoon, mogul, guru, sage,
    witch, wizard, nomad, exile, convict, hostage, plaintiff, accused, deceased, individual, male, female, human, someone, subject, guide,
    medic, midwife, monarch, consort, patron, scribe, aristocrat, bureaucrat, astronaut, acrobat, clown, tramp, rogue, bandit, pirate, outlaw,
    critic, cleric, mechanic, academic, sceptic, skeptic, heretic, fanatic, lunatic, alcoholic, paramedic, catholic, official, general, principal,
    rival, criminal, professional, admiral, cardinal, corporal, marshal, liberal, radical, local, national, intellectual, royal, mortal,
    candidate, delegate, graduate, undergraduate, advocate, associate, inmate, teammate, roommate, classmate, magistrate, laureate, curate,
    private, subordinate, moderate, affiliate, favourite, favorite, socialite, steward, coward, bodyguard, lifeguard, bastard, drunkard,
    secretary, missionary, revolutionary, mercenary, adversary, beneficiary, dignitary, notary, luminary, visionary, executive, detective,
    native, relative, representative, captive, fugitive, conservative, progressive, operative, witness, princess, duchess, countess,
    baroness, hostess, goddess, heiress, governess, stewardess, brunette, suffragette]
  # After "was born in Leeds,", one of these speaks of the subject.
  offspring: [son, daughter]
  # These follow a noun as a participle does: "a fish native to Peru".
  postposed_adjectives: [native, endemic, famous, notable, responsible, available, common, popular, adjacent, active]
  # Of a name, these make it a thing's too: "Ashby College".
  institutions: [university, college, academy, institute, museum, library, hospital, company, corporation, inc., ltd.,
    association, society, foundation, agency, department, ministry, bureau, railway, airport, station, stadium,
    theatre, theater, cathedral, school, act, highway, county, township, district, province, river, island, center,
    centre, organization, organisation, festival, award, prize, channel, network, magazine, journal, building, hotel]
  things: [$institutions, receptor, vector, marker, factor, promoter, transporter, inhibitor, primer, buffer, cluster,
    layer, number, parameter, server, parser, compiler, decorator, iterator, generator, constructor, descriptor, pointer, wrapper, handler,
    loader, installer, checker, header, filter, folder, browser, container, identifier, error, behavior, behaviour, water, river, weather,
    matter, letter, chapter, chamber, fiber, fibre, liver, tumor, tumour, cancer, disorder, transfer, answer, power, color, colour, motor,
    sensor, meter, car, bar, war, year, list, plant, variant, mutant, grant, warrant, event, content, component, account, plan, tree, fee, city, town, village, municipality, commune, hamlet, parish, borough, suburb, settlement,
    community, neighborhood, neighbourhood, region, area, state, country, territory, site, place, land, park, lake,
    mountain, hill, valley, forest, bay, port, harbour, harbor, canal, dam, bridge, road, street, route, line, track,
    trail, tunnel, house, home, hall, church, chapel, temple, castle, palace, fort, tower, mill, factory, plant, mine,
    farm, garden, shop, store, mall, restaurant, office, room, campus, facility, structure, complex, estate, property,
    wall, roof, door, window, floor, ship, boat, vessel, ferry, submarine, car, bus, truck, train, plane, aircraft,
    vehicle, engine, machine, pump, device, phone, computer, camera, software, app, website, system, model, product,
    tool, weapon, gun, bomb, missile, rocket, satellite, spacecraft, film, movie, documentary, comedy, drama, show,
    series, episode, season, album, song, single, ep, record, recording, soundtrack, video, game, book, novel, story,
    poem, play, opera, musical, painting, picture, photo, image, article, paper, newspaper, publication, letter,
    document, report, study, survey, poll, review, edition, version, text, chapter, page, list, map, word, name, term,
    title, phrase, language, law, bill, rule, policy, plan, proposal, project, program, programme, scheme, campaign,
    deal, contract, treaty, agreement, order, ban, budget, tax, fund, loan, debt, price, cost, rate, market, economy,
    industry, business, firm, bank, brand, label, service, process, method, technique, theory, idea, concept, approach,
    strategy, design, style, feature, problem, issue, case, trial, lawsuit, ruling, decision, vote, election, debate,
    speech, interview, statement, announcement, meeting, conference, event, ceremony, tournament, competition,
    championship, race, match, tour, trip, flight, war, battle, attack, strike, protest, crisis, incident, accident,
    crash, fire, explosion, storm, hurricane, cyclone, earthquake, flood, rain, wind, water, oil, gas, food, drug,
    disease, virus, protein, gene, enzyme, cell, species, genus, tree, flower, bird, fish, moth, test, experiment,
    investigation, inquiry, operation, mission, effort, move, change, measure, amendment, legislation, resolution,
    construction, production, development, research, work, growth, technology, equipment, material, money, course,
    position, role, job, career, collection, exhibition, monument, statue, cemetery, prison, camp, base, airline,
    platform, period, practice, tradition, movement, condition, situation, effect, result, value, sale,
    algorithm, function, formula, compound, acid, mineral, planet, galaxy, asteroid, crater, stream, creek, tributary,
    reservoir, peak, glacier, desert, beach, reserve, capital, constituency, division, unit, regiment, squadron,
    league, conference, organism, snail, beetle, shrub, herb, dish, sport, dance, genre, instrument, sitcom, thriller,
    musical, comic, manga, anime, franchise, studio, manufacturer, subsidiary, chain, charity, institution, venue,
    arena, airfield, junction, interchange, motorway, freeway, locomotive, destroyer, cruiser, frigate, tank, rifle,
    recipe, soup, cake, bread, kitchen, cellar, flat, apartment, pool, pipe, battery, screen, file, code, server]
  # What describes a name with one of these still holds, even if the sentence is in the past.
  lasting_bodies: [company, firm, group, organization, organisation, agency, charity, nonprofit, website, site, app,
    tank, city, town, suburb, country, bloc, maker, manufacturer, retailer, union, network, bank, institute, venue, partner, center,
    centre, museum, university, school, island, village, region, river, tributary, body, strait, lake, mountain, port,
    district, neighborhood, neighbourhood, province, county, facility, service, consultancy, legislature, author]
  # "In it" can stand for an "in which" after one of these.
  works: [book, novel, story, poem, play, opera, film, movie, documentary, episode, scene, video, song, letter, message,
    email, post, memo, article, essay, paper, report, statement, speech, interview, memoir, autobiography, column, advert]
  # After "which was", these judge the whole statement: "won at Leeds, which was a surprise".
  verdicts: [result, surprise, shock, mistake, success, failure, blow, boost, setback, relief, achievement, record, first,
    feat, disappointment, improvement, change, victory, defeat, sign, problem]
  # A "where" after one of these names no place.
  situations: [system, field, case, situation, scenario, process, point, stage, model, method, approach, scheme, period,
    era, age, phase, condition, practice, policy, technique, format, mode, arrangement, structure, environment, issue,
    debate, race, election, speech, interview]
  # Neither `it` nor `they` is safe for these.
  groups: [regime,
    government, opposition, administration, commission, delegation, parliament, management, leadership, coalition,
    population, generation, congregation, band, team, club, family, crew, jury, party, group, figure, companion,
    army, left, right]
  # These act as a person does.
  bodies: [$groups, council, committee, board, court, company, firm, agency, union, bank, ministry, department, authority, authorities,
    charity, university, school, city, state, country, panel, senate, congress, military, navy, organization, organisation]
  # The subject of these passives is a thing.
  said_of_things: [released, published, built, rebuilt, founded, established, located, situated, constructed, opened,
    completed, demolished, produced, written, recorded, filmed, launched, formed, incorporated, designed, developed]
  # And of these, often an event.
  said_of_events: [attributed, followed, blamed, seen, viewed, interpreted, criticized, criticised, confirmed, denied, made,
    considered, described, reported, caused, expected, met, welcomed]
  # A "his" or "her" in one of these is the subject's own.
  own_doings: [make debut, make appearance, make name, begin career, start career, end career, spend career, finish career,
    continue career, spend childhood, spend life, spend youth, spend years, receive degree, earn degree, obtain degree,
    complete degree, receive doctorate, earn doctorate, receive phd, earn phd, complete studies, continue studies,
    begin studies, complete education, continue education, receive education, announce retirement, announce candidacy,
    announce resignation, announce intention, score goal, win title, win cap, change mind, lose seat, lose job]
  # These say little without the words after them, so they are not repeated alone.
  relational_nouns: [manner, number, part, one, member, lot, series, percent, "%", majority, minority, rest, half, kind, type,
    sort, amount, total, group, couple, pair, end, top, side, use, lack, variety, range, portion, share, handful, set,
    nature, purpose, level, form, way, thing, fact, third, quarter, dozen, bit, piece, head, result, source, cause]
  dates: [january, february, march, april, may, june, july, august, september, october, november, december, monday,
    tuesday, wednesday, thursday, friday, saturday, sunday, day, days, week, weeks, month, months, year, years, time,
    century, decade, morning, afternoon, evening, night, today, yesterday, spring, summer, autumn, winter, weekend]
  # A subject with one of these picks out nobody that a second sentence could speak of.
  quantifiers: ["no", none, nobody, nothing, neither, either, few, little, only, any, anyone, anybody, anything, each,
    every, everyone, everybody, everything, whoever, whatever, what, fewer, less, hardly, not, someone, somebody, something]
  # They show that a name is a person's, so that its last word can stand for it. They show no gender.
  first_names: [aaron, abdul, abraham, adam, adrian, ahmed, alan, albert, alex, alexander, alfred, ali, alice, alison,
    allen, amanda, amy, ana, andrea, andrew, andy, angela, ann, anna, anne, anthony, antonio, arthur, barack, barbara,
    barry, ben, benjamin, bernard, bernie, beth, betty, bill, billy, bob, bobby, boris, brad, brandon, brett, brian,
    bruce, bryan, carl, carlos, carol, caroline, catherine, charles, charlie, chris, christian, christine, christopher,
    chuck, claire, colin, craig, dan, daniel, danny, darren, dave, david, dean, deborah, dennis, derek, diana, diane,
    dick, don, donald, donna, dorothy, doug, douglas, ed, eddie, edward, edwin, eleanor, elizabeth, ellen, emily, emma,
    eric, ernest, eugene, francis, francisco, frank, fred, frederick, friedrich, gary, geoffrey, george, gerald,
    giovanni, glenn, gordon, graham, greg, gregory, hans, harold, harry, heather, helen, henri, henry, herbert, hillary,
    howard, hugh, ian, isaac, ivan, jack, jacob, jacques, james, jamie, jan, jane, janet, jason, jay, jean, jeb, jeff,
    jeffrey, jennifer, jeremy, jerry, jesse, jessica, jim, jimmy, joan, joe, joel, johann, john, johnny, jon, jonathan,
    jose, josé, joseph, josh, joshua, juan, judith, julia, julie, justin, karen, karl, kate, katherine, kathleen, keith,
    kelly, ken, kenneth, kevin, kyle, larry, laura, lauren, lawrence, leo, leonard, lewis, linda, lindsey, lisa, louis,
    louise, lucy, luis, luke, malcolm, manuel, marc, marco, margaret, maria, marie, mario, mark, martha, martin, mary,
    matt, matthew, maurice, max, melissa, michael, michel, michelle, miguel, mike, mitch, mitt, mohamed, mohammed,
    muhammad, nancy, nathan, neil, newt, nicholas, nick, nicolas, nicole, nigel, norman, oliver, oscar, otto, pat,
    patricia, patrick, paul, pedro, pete, peter, phil, philip, pierre, rachel, ralph, rand, randy, ray, raymond,
    rebecca, richard, rick, rob, robert, roberto, robin, rod, roger, ron, ronald, roy, rudy, russell, ruth, ryan, sally,
    sam, samuel, sandra, sara, sarah, scott, sean, sharon, simon, stanley, stephanie, stephen, steve, steven, stuart,
    susan, ted, terry, theodore, theresa, thomas, tim, timothy, todd, tom, tommy, tony, victor, vincent, vladimir,
    walter, warren, wayne, wilhelm, william]
  # Parts of a surname: "van Dijk".
  particles: [van, von, de, del, della, da, di, du, la, le, der, den, bin, al, el, st., ben, santa, san, santo, saint, los, las, dos, das, ter, ibn, abu]
  # A name that starts with one of these is repeated whole, since its last word is no surname.
  family_names_first: [kim, lee, park, choi, jung, kang, cho, yoon, jang, lim, han, moon, ban, shin, song, wang, zhang, liu, chen, yang,
    huang, zhao, zhou, sun, zhu, guo, lin, gao, luo, zheng, liang, xie, tang, deng, mao, jiang, feng, cao, peng, zeng, xiao, tian, dong, pan,
    yuan, cai, wen, wei, yao, tsai, chiang, chang, cheng, chan, wong, leung, lam, lau, tan, goh, nguyen, tran, pham, phan, hoang, ngo, aung, hun]
  # A name that starts like a person's and holds one of these may be a place's.
  landmarks: [$things, field, square, avenue, cup, trophy, band, orchestra, press, records, memorial, day, jr., sr.,
    ii, iii, iv, v, vi, vii, viii, i]
