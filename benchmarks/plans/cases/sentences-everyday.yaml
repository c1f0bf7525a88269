# Model-written, from FORMAT.md alone.

# ---- Sheets

- name: everyday-sheet-plot-swap
  task: "Oriel has moved over to plot 19, can you update that and save?"
  files:
    allotments.xlsx:
      Sheet1: [[Holder, Plot, Fee], [Bastian, 4, 35], [Oriel, 7, 35], [Wynne, 11, 50], [Kasimir, 12, 50]]
  open: [allotments.xlsx]
  expect:
    files:
      allotments.xlsx:
        Sheet1: [[Holder, Plot, Fee], [Bastian, 4, 35], [Oriel, 19, 35], [Wynne, 11, 50], [Kasimir, 12, 50]]

- name: everyday-sheet-new-chorister
  task: "We've got a new singer! Ilse Marrow, alto, joined 2031. Pop her on the end of the list and save it please."
  files:
    choir.xlsx:
      Sheet1: [[Name, Voice, Joined], [Teo Vandel, tenor, 2026], [Runa Pike, soprano, 2028], [Gil Ostrey, bass, 2029], [Mab Ferrin, alto, 2030]]
  open: [choir.xlsx]
  expect:
    files:
      choir.xlsx:
        Sheet1: [[Name, Voice, Joined], [Teo Vandel, tenor, 2026], [Runa Pike, soprano, 2028], [Gil Ostrey, bass, 2029], [Mab Ferrin, alto, 2030], [Ilse Marrow, alto, 2031]]

- name: everyday-sheet-quiz-ranking
  task: "order the teams by points, best at the top. save"
  files:
    quiz.xlsx:
      Sheet1: [[Team, Points], [Dozy Owls, 41], [Table Nine, 58], [Late Again, 37], [The Spoons, 64], [Wild Guess, 49]]
  open: [quiz.xlsx]
  expect:
    files:
      quiz.xlsx:
        Sheet1: [[Team, Points], [The Spoons, 64], [Table Nine, 58], [Wild Guess, 49], [Dozy Owls, 41], [Late Again, 37]]

- name: everyday-sheet-cancelled-bookings
  task: "The cancelled bookings are just clutter now. Delete those rows and save the file."
  files:
    bookings.xlsx:
      Sheet1: [[Guest, Nights, Status], [Halloway, 2, confirmed], [Prewitt, 5, cancelled], [Sundgren, 1, confirmed], [Okoro, 3, cancelled], [Belmar, 4, pending]]
  open: [bookings.xlsx]
  expect:
    files:
      bookings.xlsx:
        Sheet1: [[Guest, Nights, Status], [Halloway, 2, confirmed], [Sundgren, 1, confirmed], [Belmar, 4, pending]]

- name: everyday-sheet-timber-cost
  task: "Could you add a Cost column on the right that's quantity times price, then save?"
  files:
    shed.xlsx:
      Sheet1: [[Item, Quantity, Price], [Planks, 14, 6], [Hinges, 4, 2.5], [Felt roll, 2, 21], [Posts, 6, 9]]
  open: [shed.xlsx]
  expect:
    files:
      shed.xlsx:
        Sheet1: [[Item, Quantity, Price, Cost], [Planks, 14, 6, 84], [Hinges, 4, 2.5, 10], [Felt roll, 2, 21, 42], [Posts, 6, 9, 54]]

- name: everyday-sheet-food-spend
  task: "How much did I spend on food altogether?"
  files:
    trip.xlsx:
      Sheet1: [[What, Category, Amount], [Ferry, travel, 62], [Picnic, food, 18], [Museum, fun, 15], [Fish supper, food, 34], [Bakery, food, 7], [Bus, travel, 5]]
  open: [trip.xlsx]
  expect:
    answer: [59]

- name: everyday-sheet-headings-bold
  task: "i'd like the headings in bold, and saved after"
  files:
    seeds.xlsx:
      Sheet1: [[Crop, Packets, Bed], [Leek, 2, North], [Chard, 1, East], [Radish, 3, South]]
  open: [seeds.xlsx]
  expect:
    files:
      seeds.xlsx:
        Sheet1: [[Crop, Packets, Bed], [Leek, 2, North], [Chard, 1, East], [Radish, 3, South]]
        _bold: [A1, B1, C1]

- name: everyday-sheet-cakes-dearer
  task: "Butter's gone up again so every cake needs to be 10% dearer. Drinks stay as they are. Save when you're done."
  files:
    menu.xlsx:
      Sheet1: [[Item, Type, Price], [Plum slice, cake, 4], [Flat white, drink, 3], [Walnut loaf, cake, 5], [Mint tea, drink, 2], [Seed bun, cake, 3]]
  open: [menu.xlsx]
  expect:
    files:
      menu.xlsx:
        Sheet1: [[Item, Type, Price], [Plum slice, cake, 4.4], [Flat white, drink, 3], [Walnut loaf, cake, 5.5], [Mint tea, drink, 2], [Seed bun, cake, 3.3]]

- name: everyday-sheet-fax-column
  task: "Nobody faxes any more. Lose that column and save."
  files:
    suppliers.xlsx:
      Sheet1: [[Supplier, Fax, Town], [Brindle Paper, 555-0141, Eskwick], [Noll Inks, 555-0172, Farrowby], [Tarn Glue, 555-0118, Ludmere]]
  open: [suppliers.xlsx]
  expect:
    files:
      suppliers.xlsx:
        Sheet1: [[Supplier, Town], [Brindle Paper, Eskwick], [Noll Inks, Farrowby], [Tarn Glue, Ludmere]]

- name: everyday-sheet-longest-ride
  task: "who rode the furthest? just the name"
  files:
    rides.xlsx:
      Sheet1: [[Rider, Km], [Anselm, 84], [Petra, 112], [Juno, 97], [Corvin, 108]]
  open: [rides.xlsx]
  expect:
    answer: [Petra]
    not_in_answer: [Corvin]

- name: everyday-sheet-donations-total
  task: "Directly under the last donor, write Total in column A and the sum of the gifts next to it. Then save."
  files:
    donors.xlsx:
      Sheet1: [[Donor, Gift], [Ashgrove, 120], [Minter, 45], [Quell, 80], [Dunmore, 15]]
  open: [donors.xlsx]
  expect:
    files:
      donors.xlsx:
        Sheet1: [[Donor, Gift], [Ashgrove, 120], [Minter, 45], [Quell, 80], [Dunmore, 15], [Total, 260]]

- name: everyday-sheet-two-paid
  task: "Fenna and Lucan both paid me this morning, so mark them the same as the others who have and save"
  files:
    subs.xlsx:
      Sheet1: [[Player, Subs], [Idris, paid], [Fenna, owing], [Moss, owing], [Lucan, owing], [Thea, paid]]
  open: [subs.xlsx]
  expect:
    files:
      subs.xlsx:
        Sheet1: [[Player, Subs], [Idris, paid], [Fenna, paid], [Moss, owing], [Lucan, paid], [Thea, paid]]

- name: everyday-sheet-tab-name
  task: "Call this tab Meter readings instead of Sheet1 and save it."
  files:
    power.xlsx:
      Sheet1: [[Month, Reading], [January, 4410], [February, 4702], [March, 4955]]
  open: [power.xlsx]
  expect:
    files:
      power.xlsx:
        Meter readings: [[Month, Reading], [January, 4410], [February, 4702], [March, 4955]]

- name: everyday-sheet-blank-eggs
  task: "wherever the egg count is blank put a 0, then svae"
  files:
    hens.xlsx:
      Sheet1: [[Hen, Eggs, Coop], [Pepper, 5, A], [Doris, "", A], [Nutmeg, 4, B], [Biscuit, "", B], [Olive, 6, B]]
  open: [hens.xlsx]
  expect:
    files:
      hens.xlsx:
        Sheet1: [[Hen, Eggs, Coop], [Pepper, 5, A], [Doris, 0, A], [Nutmeg, 4, B], [Biscuit, 0, B], [Olive, 6, B]]

- name: everyday-sheet-csv-for-printer
  task: "The print shop only takes CSV. Save me a copy of this as badges.csv in the same folder."
  files:
    badges.xlsx:
      Sheet1: [[Name, Role], [Elka Torr, Speaker], [Bram Usher, Guest], [Noor Telling, Crew]]
  open: [badges.xlsx]
  expect:
    files:
      badges.csv: [[Name, Role], [Elka Torr, Speaker], [Bram Usher, Guest], [Noor Telling, Crew]]

- name: everyday-sheet-room-renamed
  task: "The Annex is called the Garden Room now. Please change it all the way through and save."
  files:
    classes.xlsx:
      Sheet1: [[Class, Room, Day], [Pottery, Annex, Monday], [Tango, Hall, Tuesday], [Drawing, Annex, Thursday], [Chess, Library, Friday], [Yoga, Annex, Saturday]]
  open: [classes.xlsx]
  expect:
    files:
      classes.xlsx:
        Sheet1: [[Class, Room, Day], [Pottery, Garden Room, Monday], [Tango, Hall, Tuesday], [Drawing, Garden Room, Thursday], [Chess, Library, Friday], [Yoga, Garden Room, Saturday]]

- name: everyday-sheet-vegetarian-count
  task: "The caterer's on the phone, how many vegetarians have we got?"
  files:
    dinner.xlsx:
      Sheet1: [[Guest, Meal], [Arlo, vegetarian], [Sunniva, fish], [Pim, vegetarian], [Greer, beef], [Odile, vegetarian], [Hux, fish], [Marit, beef]]
  open: [dinner.xlsx]
  expect:
    answer: [3]

- name: everyday-sheet-double-signups
  task: "A couple of people signed up twice. Keep only the first row for each and save."
  files:
    signups.xlsx:
      Sheet1: [[Name, Shift], [Carys, morning], [Dov, evening], [Carys, morning], [Emeric, morning], [Dov, evening], [Fia, evening]]
  open: [signups.xlsx]
  expect:
    files:
      signups.xlsx:
        Sheet1: [[Name, Shift], [Carys, morning], [Dov, evening], [Emeric, morning], [Fia, evening]]

- name: everyday-sheet-turnout-percent
  task: "Turnout should show as percentages rather than decimals. Save it too."
  files:
    turnout.xlsx:
      Sheet1: [[Ward, Turnout], [Millside, 0.62], [Old Quay, 0.48], [Heathend, 0.71]]
  open: [turnout.xlsx]
  expect:
    files:
      turnout.xlsx:
        Sheet1: [[Ward, Turnout], [Millside, 0.62], [Old Quay, 0.48], [Heathend, 0.71]]
        _formats: {B2: "%", B3: "%", B4: "%"}

- name: everyday-sheet-candles-sold
  task: "just sold 6 of the cedar candles - take them off the stock & save"
  files:
    candles.xlsx:
      Sheet1: [[Scent, Stock, Price], [Fig, 22, 9], [Cedar, 31, 11], [Sea salt, 8, 9], [Clove, 17, 10]]
  open: [candles.xlsx]
  expect:
    files:
      candles.xlsx:
        Sheet1: [[Scent, Stock, Price], [Fig, 22, 9], [Cedar, 25, 11], [Sea salt, 8, 9], [Clove, 17, 10]]

- name: everyday-sheet-service-date
  task: "The boiler visit has been put back to 18 September 2031. Update and save, thanks."
  files:
    visits.xlsx:
      Sheet1: [[Job, Date], [Gutters, 2031-08-21], [Boiler, 2031-09-04], [Chimney, 2031-10-15]]
  open: [visits.xlsx]
  expect:
    files:
      visits.xlsx:
        Sheet1: [[Job, Date], [Gutters, 2031-08-21], [Boiler, 2031-09-18], [Chimney, 2031-10-15]]

- name: everyday-sheet-leaver-and-sort
  task: "Remove Yorick's row, he's left the class, and put the rest in alphabetical order by surname. Save."
  files:
    register.xlsx:
      Sheet1: [[First name, Surname], [Alba, Trennick], [Yorick, Dane], [Cosmo, Birtle], [Lene, Wexcombe], [Rafi, Holm]]
  open: [register.xlsx]
  expect:
    files:
      register.xlsx:
        Sheet1: [[First name, Surname], [Cosmo, Birtle], [Rafi, Holm], [Alba, Trennick], [Lene, Wexcombe]]

- name: everyday-sheet-average-rain
  task: "What's the average rainfall over these months?"
  files:
    rain.xlsx:
      Sheet1: [[Month, Rainfall], [April, 52], [May, 38], [June, 27], [July, 31], [August, 67]]
  open: [rain.xlsx]
  expect:
    answer: [43]

- name: everyday-sheet-budget-left
  task: "Fill in the Left column (budget minus spent) and save it for me"
  files:
    wedding.xlsx:
      Sheet1: [[Area, Budget, Spent, Left], [Flowers, 400, 260, ""], [Band, 900, 900, ""], [Cake, 250, 280, ""], [Cars, 300, 75, ""]]
  open: [wedding.xlsx]
  expect:
    files:
      wedding.xlsx:
        Sheet1: [[Area, Budget, Spent, Left], [Flowers, 400, 260, 140], [Band, 900, 900, 0], [Cake, 250, 280, -30], [Cars, 300, 75, 225]]

- name: everyday-sheet-heading-typo
  task: "Oops, I misspelt Quantity in the header. Fix it + save"
  files:
    linen.xlsx:
      Sheet1: [[Item, Quantitiy, Shelf], [Towels, 40, Top], [Sheets, 26, Middle], [Napkins, 90, Bottom]]
  open: [linen.xlsx]
  expect:
    files:
      linen.xlsx:
        Sheet1: [[Item, Quantity, Shelf], [Towels, 40, Top], [Sheets, 26, Middle], [Napkins, 90, Bottom]]

- name: everyday-sheet-missing-wednesday
  task: "I skipped Wednesday by accident. It was 7 hours. Put a row for it between Tuesday and Thursday and save."
  files:
    hours.xlsx:
      Sheet1: [[Day, Hours], [Monday, 8], [Tuesday, 6], [Thursday, 8], [Friday, 5]]
  open: [hours.xlsx]
  expect:
    files:
      hours.xlsx:
        Sheet1: [[Day, Hours], [Monday, 8], [Tuesday, 6], [Wednesday, 7], [Thursday, 8], [Friday, 5]]

- name: everyday-sheet-pass-or-resit
  task: "Under Result, write Pass for a mark of 50 or more and Resit for anything lower. Save afterwards."
  files:
    marks.xlsx:
      Sheet1: [[Student, Mark, Result], [Imre, 72, ""], [Saskia, 49, ""], [Tobin, 50, ""], [Una, 33, ""]]
  open: [marks.xlsx]
  expect:
    files:
      marks.xlsx:
        Sheet1: [[Student, Mark, Result], [Imre, 72, Pass], [Saskia, 49, Resit], [Tobin, 50, Pass], [Una, 33, Resit]]

- name: everyday-sheet-who-has-ladder
  task: "Remind me who borrowed the ladder?"
  files:
    lending.xlsx:
      Sheet1: [[Tool, Borrower], [Drill, Maelle], [Ladder, Osgood], [Hedge trimmer, Priya], [Wheelbarrow, Stellan]]
  open: [lending.xlsx]
  expect:
    answer: [Osgood]
    not_in_answer: [Maelle, Priya]

- name: everyday-sheet-clear-comments
  task: "I'm reusing this for next term. Empty out the comments but keep the heading, and save."
  files:
    reading.xlsx:
      Sheet1: [[Pupil, Level, Comments], [Bex, 4, needs harder books], [Caspar, 2, improving], [Dilys, 3, often absent]]
  open: [reading.xlsx]
  expect:
    files:
      reading.xlsx:
        Sheet1: [[Pupil, Level, Comments], [Bex, 4, ""], [Caspar, 2, ""], [Dilys, 3, ""]]

- name: everyday-sheet-second-tab
  task: "On the Winter tab the loft should be 65 a night. Change it and save."
  files:
    rates.xlsx:
      Summer: [[Room, Nightly], [Loft, 110], [Cabin, 95], [Snug, 80]]
      Winter: [[Room, Nightly], [Loft, 75], [Cabin, 60], [Snug, 50]]
  open: [rates.xlsx]
  expect:
    files:
      rates.xlsx:
        Summer: [[Room, Nightly], [Loft, 110], [Cabin, 95], [Snug, 80]]
        Winter: [[Room, Nightly], [Loft, 65], [Cabin, 60], [Snug, 50]]

- name: everyday-sheet-codes-upper
  task: "voucher codes need to be all capitals pls, save after"
  files:
    vouchers.xlsx:
      Sheet1: [[Code, Worth], [spring5, 5], [Hello10, 10], [BACK15, 15], [vip20, 20]]
  open: [vouchers.xlsx]
  expect:
    files:
      vouchers.xlsx:
        Sheet1: [[Code, Worth], [SPRING5, 5], [HELLO10, 10], [BACK15, 15], [VIP20, 20]]

- name: everyday-sheet-trade-duties
  task: "Nils and Harriet have swapped jobs for Saturday. Leave the names where they are, switch their jobs round, and save."
  files:
    fete.xlsx:
      Sheet1: [[Helper, Job], [Nils, Gate], [Oona, Raffle], [Harriet, Teas], [Piers, Parking]]
  open: [fete.xlsx]
  expect:
    files:
      fete.xlsx:
        Sheet1: [[Helper, Job], [Nils, Teas], [Oona, Raffle], [Harriet, Gate], [Piers, Parking]]

- name: everyday-sheet-low-stock-question
  task: "Which ones are we down to fewer than 5 of?"
  files:
    firstaid.xlsx:
      Sheet1: [[Item, Left], [Plasters, 40], [Slings, 2], [Gloves, 5], [Icepacks, 4], [Bandages, 12]]
  open: [firstaid.xlsx]
  expect:
    answer: [Slings, Icepacks]
    not_in_answer: [Plasters, Bandages]

- name: everyday-sheet-bold-big-debts
  task: "Bold the name of anyone who owes more than 100 (only the name cell), then save"
  files:
    tabs.xlsx:
      Sheet1: [[Name, Owes], [Garrick, 140], [Lisbet, 100], [Moira, 35], [Zeno, 215]]
  open: [tabs.xlsx]
  expect:
    files:
      tabs.xlsx:
        Sheet1: [[Name, Owes], [Garrick, 140], [Lisbet, 100], [Moira, 35], [Zeno, 215]]
        _bold: [A2, A5]

- name: everyday-sheet-save-as-next-year
  task: "Set every Fee to 45 and save it as fees-2032.xlsx in the same folder. The original has to stay the way it is."
  files:
    fees-2031.xlsx:
      Sheet1: [[Boat, Fee], [Curlew, 40], [Halfpenny, 38], [Marigold, 40]]
  open: [fees-2031.xlsx]
  expect:
    files:
      fees-2032.xlsx:
        Sheet1: [[Boat, Fee], [Curlew, 45], [Halfpenny, 45], [Marigold, 45]]

- name: everyday-sheet-round-weights
  task: "The courier doesn't want decimals, so replace each weight with the nearest whole number. Save."
  files:
    parcels.xlsx:
      Sheet1: [[Parcel, Weight], [PK-A, 2.8], [PK-B, 11.2], [PK-C, 6.6], [PK-D, 4.1]]
  open: [parcels.xlsx]
  expect:
    files:
      parcels.xlsx:
        Sheet1: [[Parcel, Weight], [PK-A, 3], [PK-B, 11], [PK-C, 7], [PK-D, 4]]

- name: everyday-sheet-full-name
  task: "I need a Full name column in C for the labels: first name, a space, last name. Please save it."
  files:
    cards.xlsx:
      Sheet1: [[First, Last], [Edda, Lorimer], [Joss, Tamblin], [Vika, Renshaw]]
  open: [cards.xlsx]
  expect:
    files:
      cards.xlsx:
        Sheet1: [[First, Last, Full name], [Edda, Lorimer, Edda Lorimer], [Joss, Tamblin, Joss Tamblin], [Vika, Renshaw, Vika Renshaw]]

- name: everyday-sheet-fix-then-total
  task: "Internet is actually 32. Correct it, save, and tell me what the bills come to now."
  files:
    bills.xlsx:
      Sheet1: [[Bill, Monthly], [Water, 28], [Internet, 23], [Electric, 71], [Insurance, 14]]
  open: [bills.xlsx]
  expect:
    files:
      bills.xlsx:
        Sheet1: [[Bill, Monthly], [Water, 28], [Internet, 32], [Electric, 71], [Insurance, 14]]
    answer: [145]

- name: everyday-sheet-soonest-first
  task: "I want to see these by expiry date with the soonest first. Keep it that way, save it."
  files:
    renewals.xlsx:
      Sheet1: [[Document, Expires], [Passport, 2033-02-14], [Parking permit, 2031-11-30], [Railcard, 2032-06-19], [Fishing licence, 2031-08-25]]
  open: [renewals.xlsx]
  expect:
    files:
      renewals.xlsx:
        Sheet1: [[Document, Expires], [Fishing licence, 2031-08-25], [Parking permit, 2031-11-30], [Railcard, 2032-06-19], [Passport, 2033-02-14]]

- name: everyday-sheet-drop-scratch-tab
  task: "don't need the Scratch sheet anymore, delete it and save the workbook"
  files:
    honey.xlsx:
      Harvest: [[Hive, Jars], [Orchard, 34], [Meadow, 27], [Roof, 12]]
      Scratch: [[Guess, Jars], [low, 50], [middle, 70], [high, 90]]
  open: [honey.xlsx]
  expect:
    files:
      honey.xlsx:
        Harvest: [[Hive, Jars], [Orchard, 34], [Meadow, 27], [Roof, 12]]

- name: everyday-sheet-hand-over-clients
  task: "Rosalind is off on leave, so give all her clients to Emrys. Also change the Owner heading to Contact. Save please"
  files:
    clients.xlsx:
      Sheet1: [[Client, Owner], [Pellam Dairy, Rosalind], [Voss Cycles, Tariq], [Inglenook Inn, Rosalind], [Crake Books, Emrys]]
  open: [clients.xlsx]
  expect:
    files:
      clients.xlsx:
        Sheet1: [[Client, Contact], [Pellam Dairy, Emrys], [Voss Cycles, Tariq], [Inglenook Inn, Emrys], [Crake Books, Emrys]]

- name: everyday-sheet-double-recipe
  task: "Twice as many people are coming, so double all the amounts and save that."
  files:
    scones.xlsx:
      Sheet1: [[Ingredient, Amount, Unit], [Flour, 350, g], [Butter, 85, g], [Milk, 175, ml], [Sugar, 3, tbsp]]
  open: [scones.xlsx]
  expect:
    files:
      scones.xlsx:
        Sheet1: [[Ingredient, Amount, Unit], [Flour, 700, g], [Butter, 170, g], [Milk, 350, ml], [Sugar, 6, tbsp]]

# ---- Plain texts and settings files

- name: everyday-text-add-lentils
  task: "stick red lentils at the bottom of the list and save"
  files: {shopping.txt: "onions\nrice\nwashing-up liquid\nlemons\n"}
  open: [shopping.txt]
  expect:
    files: {shopping.txt: "onions\nrice\nwashing-up liquid\nlemons\nred lentils\n"}

- name: everyday-text-dentist-done
  task: "I've rung the dentist, so that line can go. Save it."
  files: {todo.txt: "Return library books\nRing the dentist\nDescale the kettle\nPost birthday card\n"}
  open: [todo.txt]
  expect:
    files: {todo.txt: "Return library books\nDescale the kettle\nPost birthday card\n"}

- name: everyday-text-font-size
  task: "The text is too small for my eyes. Make the font size 16 in this config and save."
  files: {reader.ini: "[display]\nfont = Serif\nfont_size = 11\nmargin = 11\ntheme = light\n"}
  open: [reader.ini]
  expect:
    files: {reader.ini: "[display]\nfont = Serif\nfont_size = 16\nmargin = 11\ntheme = light\n"}

- name: everyday-text-wrong-day
  task: "I wrote Tuesday all through this but it's really Thursday. Could you correct that and save?"
  files: {invite.txt: "Hello all,\nBook club is on Tuesday this month.\nTell me by Sunday if Tuesday is no good.\nSee you on Tuesday!\nWilla\n"}
  open: [invite.txt]
  expect:
    files: {invite.txt: "Hello all,\nBook club is on Thursday this month.\nTell me by Sunday if Thursday is no good.\nSee you on Thursday!\nWilla\n"}

- name: everyday-text-spices-az
  task: "A to Z please, then save"
  files: {spices.txt: "turmeric\ncumin\nsumac\nallspice\nmace\nfennel\n"}
  open: [spices.txt]
  expect:
    files: {spices.txt: "allspice\ncumin\nfennel\nmace\nsumac\nturmeric\n"}

- name: everyday-text-bin-day
  task: "When do the bins go out, according to this?"
  files: {housesitting.txt: "Feed the cat twice a day.\nWater the ferns on Monday.\nBins go out on Wednesday night.\nThe cleaner comes on Friday.\n"}
  open: [housesitting.txt]
  expect:
    answer: [Wednesday]
    not_in_answer: [Friday]

- name: everyday-text-autoplay-off
  task: "turn autoplay off and save"
  files: {player.json: "{\n  \"volume\": 70,\n  \"autoplay\": true,\n  \"subtitles\": true\n}\n"}
  open: [player.json]
  expect:
    files: {player.json: "{\n  \"volume\": 70,\n  \"autoplay\": false,\n  \"subtitles\": true\n}\n"}

- name: everyday-text-title-line
  task: "Put CAMPING KIT on its own line at the very top, no gap after it, and save the file."
  files: {kit.txt: "tent\nmallet\nstove\nhead torch\n"}
  open: [kit.txt]
  expect:
    files: {kit.txt: "CAMPING KIT\ntent\nmallet\nstove\nhead torch\n"}

- name: everyday-text-tick-off
  task: "Tick off the van like I did with the first one. And save."
  files: {move.md: "- [x] Give notice\n- [ ] Buy boxes\n- [ ] Book the van\n- [ ] Redirect post\n"}
  open: [move.md]
  expect:
    files: {move.md: "- [x] Give notice\n- [ ] Buy boxes\n- [x] Book the van\n- [ ] Redirect post\n"}

- name: everyday-text-empty-lines
  task: "This pasted in with loads of empty lines, get rid of them and save it"
  files: {address.txt: "Linnet Cottage\n\n4 Sallow Lane\n\n\nUpper Thrale\n\nWestmarch\n"}
  open: [address.txt]
  expect:
    files: {address.txt: "Linnet Cottage\n4 Sallow Lane\nUpper Thrale\nWestmarch\n"}

- name: everyday-text-two-settings
  task: "Set retries to 5 and timeout to 90. Save."
  files: {sync.conf: "folder=photos\nretries=2\ntimeout=30\ninterval=30\n"}
  open: [sync.conf]
  expect:
    files: {sync.conf: "folder=photos\nretries=5\ntimeout=90\ninterval=30\n"}

- name: everyday-text-repeated-films
  task: "Some films are on here more than once. I only want each one the first time it appears. Save after."
  files: {watchlist.txt: "The Salt Road\nPaper Harbour\nThe Salt Road\nNine Winters\nPaper Harbour\nLow Tide Hotel\n"}
  open: [watchlist.txt]
  expect:
    files: {watchlist.txt: "The Salt Road\nPaper Harbour\nNine Winters\nLow Tide Hotel\n"}

- name: everyday-text-comment-out
  task: "comment out the watermark line the same way as the border one, then save"
  files: {export.cfg: "quality = 85\n# border = thin\nwatermark = studio.png\nformat = jpeg\n"}
  open: [export.cfg]
  expect:
    files: {export.cfg: "quality = 85\n# border = thin\n# watermark = studio.png\nformat = jpeg\n"}

- name: everyday-text-uncomment
  task: "I want the night_mode line active again, it's commented out at the moment. Save it once that's done."
  files: {clock.conf: "hours=24\n#night_mode=auto\n#chime=hourly\nbrightness=6\n"}
  open: [clock.conf]
  expect:
    files: {clock.conf: "hours=24\nnight_mode=auto\n#chime=hourly\nbrightness=6\n"}

- name: everyday-text-count-failures
  task: "how many of the backups failed?"
  files: {backup.log: "Mon backup ok\nTue backup FAILED\nWed backup ok\nThu backup FAILED\nFri backup FAILED\nSat backup ok\nSun backup FAILED\n"}
  open: [backup.log]
  expect:
    answer: [4]

- name: everyday-text-open-with-song
  task: "We're going to open with Copper Moon, so move it to the top. Save the setlist."
  files: {setlist.txt: "Slow Ferry\nHalf a Mile\nCopper Moon\nLanterns Out\n"}
  open: [setlist.txt]
  expect:
    files: {setlist.txt: "Copper Moon\nSlow Ferry\nHalf a Mile\nLanterns Out\n"}

- name: everyday-text-spelling-slip
  task: "There's one spelling mistake in this note somewhere. Would you fix it and save?"
  files: {thanks.txt: "Dear Mrs Aldous,\nI was delighted to recieve your parcel.\nThe scarf is lovely.\nBest wishes,\nTamsin\n"}
  open: [thanks.txt]
  expect:
    files: {thanks.txt: "Dear Mrs Aldous,\nI was delighted to receive your parcel.\nThe scarf is lovely.\nBest wishes,\nTamsin\n"}

- name: everyday-text-insert-step
  task: "After the line about kneading add a new line saying \"Leave to rise for an hour\" and save"
  files: {bread.txt: "Mix flour, yeast and water\nKnead for ten minutes\nShape the loaf\nBake until brown\n"}
  open: [bread.txt]
  expect:
    files: {bread.txt: "Mix flour, yeast and water\nKnead for ten minutes\nLeave to rise for an hour\nShape the loaf\nBake until brown\n"}

- name: everyday-text-night-temperature
  task: "Night temperature should be 17, leave the daytime alone. Save."
  files: {heating.yaml: "day:\n  temperature: 20\n  fan: low\nnight:\n  temperature: 15\n  fan: low\n"}
  open: [heating.yaml]
  expect:
    files: {heating.yaml: "day:\n  temperature: 20\n  fan: low\nnight:\n  temperature: 17\n  fan: low\n"}

- name: everyday-text-vet-number
  task: "The vet's got a new number, 555-0193. Can you update it and save?"
  files: {numbers.txt: "School: 555-0110\nVet: 555-0127\nPlumber: 555-0164\nGarage: 555-0182\n"}
  open: [numbers.txt]
  expect:
    files: {numbers.txt: "School: 555-0110\nVet: 555-0193\nPlumber: 555-0164\nGarage: 555-0182\n"}

- name: everyday-text-debug-noise
  task: "delete all the DEBUG lines, save"
  files: {scanner.log: "INFO started\nDEBUG lamp warm\nINFO page one scanned\nDEBUG buffer cleared\nWARN paper low\nDEBUG idle\n"}
  open: [scanner.log]
  expect:
    files: {scanner.log: "INFO started\nINFO page one scanned\nWARN paper low\n"}

- name: everyday-text-template-copy
  task: "Replace NAME with Dorian and save this as dorian.txt next to the template. Don't overwrite the template."
  files: {template.txt: "Hi NAME,\nYour bike is ready to collect.\nWe close at six.\nThanks, NAME!\n"}
  open: [template.txt]
  expect:
    files: {dorian.txt: "Hi Dorian,\nYour bike is ready to collect.\nWe close at six.\nThanks, Dorian!\n"}

- name: everyday-text-which-paper
  task: "What paper size is this set to?"
  files: {printer.ini: "[printer]\nname = Upstairs\npaper = A5\nduplex = true\ncopies = 1\n"}
  open: [printer.ini]
  expect:
    answer: [A5]

- name: everyday-text-dash-each
  task: "Put a dash and a space in front of every line so it looks like a list, then save it."
  files: {ideas.txt: "paint the hallway\nfix the gate\nplant bulbs\nclear the loft\n"}
  open: [ideas.txt]
  expect:
    files: {ideas.txt: "- paint the hallway\n- fix the gate\n- plant bulbs\n- clear the loft\n"}

- name: everyday-text-caps-lock
  task: "had caps lock on, sorry. make it all lower case and save"
  files: {tags.txt: "HOLIDAY\nBEACH\nFAMILY\nSUNSET WALK\n"}
  open: [tags.txt]
  expect:
    files: {tags.txt: "holiday\nbeach\nfamily\nsunset walk\n"}

- name: everyday-text-new-setting
  task: "Add a CURRENCY setting with the value EUR at the end, written like the others, and save."
  files: {shop.env: "SHOP_NAME=Thimble\nLANGUAGE=en\nPAGE_SIZE=24\nTHEME=plain\n"}
  open: [shop.env]
  expect:
    files: {shop.env: "SHOP_NAME=Thimble\nLANGUAGE=en\nPAGE_SIZE=24\nTHEME=plain\nCURRENCY=EUR\n"}

- name: everyday-text-guest-changes
  task: "Benno can't come but Sable can. Take him off, add her at the end, and save."
  files: {guests.txt: "Aurel\nBenno\nClemmie\nDagny\nEwart\n"}
  open: [guests.txt]
  expect:
    files: {guests.txt: "Aurel\nClemmie\nDagny\nEwart\nSable\n"}

- name: everyday-text-version-bump
  task: "bump version to 2.4.0 n save"
  files: {project.toml: "[project]\nname = \"tidewatch\"\nversion = \"2.3.7\"\nlicense = \"MIT\"\n"}
  open: [project.toml]
  expect:
    files: {project.toml: "[project]\nname = \"tidewatch\"\nversion = \"2.4.0\"\nlicense = \"MIT\"\n"}

- name: everyday-text-drop-postscript
  task: "On reflection the PS is a bit rude. Take it out and save the rest."
  files: {neighbour.txt: "Dear Mr Foyle,\nYour hedge is blocking our path.\nCould you trim it this week?\nRegards, Ines\nPS Your dog is very loud too.\n"}
  open: [neighbour.txt]
  expect:
    files: {neighbour.txt: "Dear Mr Foyle,\nYour hedge is blocking our path.\nCould you trim it this week?\nRegards, Ines\n"}

- name: everyday-text-who-books-hall
  task: "Who was supposed to be booking the hall?"
  files: {actions.txt: "Committee actions\nRuari will order the trophies.\nLeocadia will book the hall.\nFinch will print the posters.\n"}
  open: [actions.txt]
  expect:
    answer: [Leocadia]
    not_in_answer: [Ruari, Finch]

- name: everyday-text-semicolons
  task: "I need commas where the semicolons are, nothing else changed. Then save."
  files: {birds.txt: "wren;3;hedge\nrobin;2;fence\nheron;1;pond\nswift;9;roof\n"}
  open: [birds.txt]
  expect:
    files: {birds.txt: "wren,3,hedge\nrobin,2,fence\nheron,1,pond\nswift,9,roof\n"}

- name: everyday-text-swap-talks
  task: "Swap the second and third lines round and save it, ta"
  files: {agenda.txt: "Welcome\nTreasurer's report\nApologies\nSummer outing\nAny other business\n"}
  open: [agenda.txt]
  expect:
    files: {agenda.txt: "Welcome\nApologies\nTreasurer's report\nSummer outing\nAny other business\n"}

- name: everyday-text-game-difficulty
  task: "My nephew finds the game too hard. Set difficulty to easy, give him 2 more lives than it has now, and save the settings."
  files: {game.properties: "difficulty=hard\nlives=3\nmusic=on\nplayers=1\n"}
  open: [game.properties]
  expect:
    files: {game.properties: "difficulty=easy\nlives=5\nmusic=on\nplayers=1\n"}

- name: everyday-text-sold-note
  task: "Add (sold) to the end of the bookcase line, with a space before it. Save."
  files: {forsale.txt: "Desk lamp, 8\nPine bookcase, 25\nGarden bench, 40\nWall mirror, 12\n"}
  open: [forsale.txt]
  expect:
    files: {forsale.txt: "Desk lamp, 8\nPine bookcase, 25 (sold)\nGarden bench, 40\nWall mirror, 12\n"}

# ---- Word processor

- name: everyday-doc-bold-deadline
  task: "People keep missing the deadline, so make \"14 March\" bold and save."
  files:
    show.odt: ["# Spring show", "Entries close on 14 March at noon.", "Each entry costs two pounds.", "Judging is in the main tent."]
  open: [show.odt]
  expect:
    files:
      show.odt: ["# Spring show", "Entries close on **14 March** at noon.", "Each entry costs two pounds.", "Judging is in the main tent."]

- name: everyday-doc-surname
  task: "I've been spelling her name wrong, it's Kearsley not Kersley. Fix it everywhere and save please."
  files:
    reference.odt: ["To whom it may concern,", "Ms Kersley worked here for six years.", "She ran our front desk.", "I recommend Ms Kersley warmly."]
  open: [reference.odt]
  expect:
    files:
      reference.odt: ["To whom it may concern,", "Ms Kearsley worked here for six years.", "She ran our front desk.", "I recommend Ms Kearsley warmly."]

- name: everyday-doc-first-line-heading
  task: "first line should be a Heading 1. save"
  files:
    pool.odt: ["Pool rules", "Shower before you swim.", "No running on the side.", "Children must be with an adult."]
  open: [pool.odt]
  expect:
    files:
      pool.odt: ["# Pool rules", "Shower before you swim.", "No running on the side.", "Children must be with an adult."]

- name: everyday-doc-closing-paragraph
  task: "Please add a last paragraph that says \"Thank you for your patience.\" and save the document."
  files:
    lift.odt: ["# Lift repairs", "The lift will be out of use next week.", "Please take the east stairs.", "Deliveries will be held at reception."]
  open: [lift.odt]
  expect:
    files:
      lift.odt: ["# Lift repairs", "The lift will be out of use next week.", "Please take the east stairs.", "Deliveries will be held at reception.", "Thank you for your patience."]

- name: everyday-doc-no-parking
  task: "The paragraph about parking isn't true any more. Cut it and save."
  files:
    welcome.odt: ["# Your stay", "Check-in is from three.", "Free parking is available behind the chapel.", "Breakfast is served until ten."]
  open: [welcome.odt]
  expect:
    files:
      welcome.odt: ["# Your stay", "Check-in is from three.", "Breakfast is served until ten."]

- name: everyday-doc-bullets
  task: "Can the three things to bring be bullet points? Save it after."
  files:
    outing.odt: ["Please bring:", "A packed lunch", "A raincoat", "Sturdy shoes", "The coach leaves at nine."]
  open: [outing.odt]
  expect:
    files:
      outing.odt: ["Please bring:", "- A packed lunch", "- A raincoat", "- Sturdy shoes", "The coach leaves at nine."]

- name: everyday-doc-pdf
  task: "I need to email this as a PDF. Save one as quote.pdf in the same folder."
  files:
    quote.odt: ["# Fencing quote", "Prepared for Mr Tolliver.", "Twelve larch panels, fitted.", "Valid for thirty days."]
  open: [quote.odt]
  expect:
    files:
      quote.pdf: {words: [Fencing, Tolliver, larch]}

- name: everyday-doc-deposit-question
  task: "How much is the deposit in this agreement?"
  files:
    tenancy.odt: ["# Room agreement", "The rent is 540 a month.", "A deposit of 675 is due before moving in.", "Either side may give two months of notice."]
  open: [tenancy.odt]
  expect:
    answer: [675]

- name: everyday-doc-italic-title
  task: "The book's title, The Glass Orchard, ought to be in italics. Do that and save."
  files:
    review.odt: ["# This month's read", "We chose The Glass Orchard for June.", "Most of us finished it in a week.", "The ending divided the room."]
  open: [review.odt]
  expect:
    files:
      review.odt: ["# This month's read", "We chose *The Glass Orchard* for June.", "Most of us finished it in a week.", "The ending divided the room."]

- name: everyday-doc-extra-bullet
  task: "add Lock the side gate as another bullet after the last one, and save"
  files:
    closing.odt: ["# Closing up", "- Cash up the till", "- Switch off the urn", "- Set the alarm", "Ring Perrin if anything goes wrong."]
  open: [closing.odt]
  expect:
    files:
      closing.odt: ["# Closing up", "- Cash up the till", "- Switch off the urn", "- Set the alarm", "- Lock the side gate", "Ring Perrin if anything goes wrong."]

- name: everyday-doc-title-and-underline
  task: "Change the heading to Autumn Fair, underline the words cash only, and save it."
  files:
    poster.odt: ["# Summer Fair", "Come to the green on Saturday.", "Stalls are cash only this year.", "Dogs are welcome."]
  open: [poster.odt]
  expect:
    files:
      poster.odt: ["# Autumn Fair", "Come to the green on Saturday.", "Stalls are __cash only__ this year.", "Dogs are welcome."]

- name: everyday-doc-unbold
  task: "All that bold looks like I'm shouting. Make it normal text and save."
  files:
    kitchen.odt: ["Hello everyone,", "Please **wash your own mugs** after use.", "The fridge is emptied **every Friday** at five.", "Thanks, Odalys"]
  open: [kitchen.odt]
  expect:
    files:
      kitchen.odt: ["Hello everyone,", "Please wash your own mugs after use.", "The fridge is emptied every Friday at five.", "Thanks, Odalys"]

- name: everyday-doc-placeholders
  task: "Fill in the two bracketed bits, the child is Mirabel and the day is Friday. No brackets left. Save."
  files:
    absence.odt: ["Dear Mr Haldane,", "[child] has a hospital appointment.", "She will be away on [day] morning.", "Yours, Corin Ashby"]
  open: [absence.odt]
  expect:
    files:
      absence.odt: ["Dear Mr Haldane,", "Mirabel has a hospital appointment.", "She will be away on Friday morning.", "Yours, Corin Ashby"]

- name: everyday-doc-match-subheading
  task: "Method should be the same kind of heading as Ingredients. Sort that out and save, would you?"
  files:
    soup.odt: ["# Pea soup", "## Ingredients", "Peas, stock and mint.", "Method", "Simmer for ten minutes and blend."]
  open: [soup.odt]
  expect:
    files:
      soup.odt: ["# Pea soup", "## Ingredients", "Peas, stock and mint.", "## Method", "Simmer for ten minutes and blend."]

- name: everyday-doc-draft-and-price
  task: "Delete the DRAFT line at the top, change the ticket price to 15 pounds, then save."
  files:
    concert.odt: ["DRAFT", "Our winter concert is on 12 December.", "Tickets cost 12 pounds at the door.", "Mulled cider will be served."]
  open: [concert.odt]
  expect:
    files:
      concert.odt: ["Our winter concert is on 12 December.", "Tickets cost 15 pounds at the door.", "Mulled cider will be served."]

# ---- Slides

- name: everyday-slides-retitle
  task: "Change the first slide's title to Bees in the City and save"
  files:
    bees.odp: [[Untitled talk, By Marguerite Oll], [Why rooftops, Warm and sheltered], [First year, Two hives], [Next steps, Find a third roof]]
  open: [bees.odp]
  expect:
    files:
      bees.odp: [[Bees in the City, By Marguerite Oll], [Why rooftops, Warm and sheltered], [First year, Two hives], [Next steps, Find a third roof]]

- name: everyday-slides-cut-history
  task: "I'm running over time, so the history slide has to go. Save the deck."
  files:
    bakery.odp: [[Crumb and Co, Investor update], [Our history, Began on a market stall], [This year, Three shops], [The ask, A second oven]]
  open: [bakery.odp]
  expect:
    files:
      bakery.odp: [[Crumb and Co, Investor update], [This year, Three shops], [The ask, A second oven]]

- name: everyday-slides-closing
  task: "Please add a slide at the end titled Thank you, with the line See you in May under it, and save."
  files:
    club.odp: [[Rowing club, Annual meeting], [Results, Four wins], [Boats, One new pair], [Fees, No change]]
  open: [club.odp]
  expect:
    files:
      club.odp: [[Rowing club, Annual meeting], [Results, Four wins], [Boats, One new pair], [Fees, No change], [Thank you, See you in May]]

- name: everyday-slides-extra-risk
  task: "on the Risks slide add one more point at the bottom: Late deliveries. save it"
  files:
    refit.odp: [[Shop refit, Plan for spring], [Goals, More light, Wider aisles], [Risks, Dust, Rising costs], [Dates, Start in April]]
  open: [refit.odp]
  expect:
    files:
      refit.odp: [[Shop refit, Plan for spring], [Goals, More light, Wider aisles], [Risks, Dust, Rising costs, Late deliveries], [Dates, Start in April]]

- name: everyday-slides-agenda-second
  task: "Somehow the agenda ended up last. It belongs straight after the opening slide. Move it and save."
  files:
    induction.odp: [[Welcome aboard, Your first day], [Safety, Know the exits], [Payroll, Paid monthly], [Agenda, Safety then payroll]]
  open: [induction.odp]
  expect:
    files:
      induction.odp: [[Welcome aboard, Your first day], [Agenda, Safety then payroll], [Safety, Know the exits], [Payroll, Paid monthly]]

- name: everyday-slides-product-name
  task: "Marketing renamed Zephra to Lumo. Update it on all the slides and save."
  files:
    launch.odp: [[Meet Zephra, A lamp that folds], [Design, Zephra weighs very little], [Price, Under forty], [Order Zephra, From October]]
  open: [launch.odp]
  expect:
    files:
      launch.odp: [[Meet Lumo, A lamp that folds], [Design, Lumo weighs very little], [Price, Under forty], [Order Lumo, From October]]

- name: everyday-slides-who-presents
  task: "Who's presenting the budget bit?"
  files:
    awayday.odp: [[Away day, Running order], [Hiring, Presented by Solveig], [Budget, Presented by Anatole], [Office move, Presented by Kit]]
  open: [awayday.odp]
  expect:
    answer: [Anatole]
    not_in_answer: [Solveig]

- name: everyday-slides-handout-pdf
  task: "save these slides as handout.pdf, same folder as the presentation"
  files:
    compost.odp: [[Composting, A short guide], [Greens, Peelings and grass], [Browns, Cardboard and leaves], [Turning, Once a fortnight]]
  open: [compost.odp]
  expect:
    files:
      handout.pdf: {words: [Composting, Peelings, fortnight]}

- name: everyday-slides-drop-point
  task: "The kayaking is off, so take that bullet out of the activities. Then save."
  files:
    camp.odp: [[School camp, Parents evening], [Activities, Archery, Kayaking, Night walk], [Food, Three meals a day], [Travel, By coach]]
  open: [camp.odp]
  expect:
    files:
      camp.odp: [[School camp, Parents evening], [Activities, Archery, Night walk], [Food, Three meals a day], [Travel, By coach]]

- name: everyday-slides-figure-and-spare
  task: "Slide 2 should say 340 members, not 310. Also delete the last slide. Save when done."
  files:
    library.odp: [[Toy library, Year in review], [Growth, 310 members, 900 loans], [Plans, Open on Sundays], [Spare, Old notes]]
  open: [library.odp]
  expect:
    files:
      library.odp: [[Toy library, Year in review], [Growth, 340 members, 900 loans], [Plans, Open on Sundays]]

# ---- Files

- name: everyday-files-rename-untitled
  task: "untitled.txt should be called speech.txt"
  files: {untitled.txt: "Friends and family", menu.txt: "Soup", seating.txt: "Top table", rings.jpg: "rings"}
  open: ["."]
  expect:
    files: {untitled.txt: null, speech.txt: "Friends and family"}

- name: everyday-files-pictures-away
  task: "Could you move all the jpgs into Photos for me?"
  files: {pier.jpg: "pier", dunes.jpg: "dunes", route.txt: "coast road", Photos/cliff.jpg: "cliff"}
  open: ["."]
  expect:
    files: {pier.jpg: null, dunes.jpg: null, Photos/pier.jpg: "pier", Photos/dunes.jpg: "dunes"}

- name: everyday-files-delete-old-list
  task: "I'm done with the packing list, bin it"
  files: {packing-list.txt: "socks", reading-list.txt: "novels", tickets.txt: "row F", hotel.txt: "room 8"}
  open: ["."]
  expect:
    files: {packing-list.txt: null}

- name: everyday-files-new-folder-payslips
  task: "Make a folder called Payslips and put the three payslips in it."
  files: {payslip-jan.txt: "jan", payslip-feb.txt: "feb", payslip-mar.txt: "mar", contract.txt: "terms"}
  open: ["."]
  expect:
    files: {payslip-jan.txt: null, payslip-feb.txt: null, payslip-mar.txt: null, Payslips/payslip-jan.txt: "jan", Payslips/payslip-feb.txt: "feb", Payslips/payslip-mar.txt: "mar"}

- name: everyday-files-copy-to-backup
  task: "I'd feel better with a copy of my thesis in the Backup folder, same name."
  files: {thesis.md: "Chapter one", sources.md: "Books", timetable.txt: "Mondays", Backup/proposal.md: "Idea"}
  open: ["."]
  expect:
    files: {thesis.md: "Chapter one", Backup/thesis.md: "Chapter one"}

- name: everyday-files-biggest
  task: "Which file in here is taking up the most space?"
  files: {recital.mp4: {bytes: 3000000}, podcast.mp3: {bytes: 900000}, poster.png: {bytes: 200000}, notes.txt: "short"}
  open: ["."]
  expect:
    answer: [recital]

- name: everyday-files-tmp
  task: "get rid of the .tmp files"
  files: {a71.tmp: "x", cache.tmp: "y", letter.txt: "Dear Oswin", tmp-ideas.txt: "keep", save3.tmp: "z"}
  open: ["."]
  expect:
    files: {a71.tmp: null, cache.tmp: null, save3.tmp: null}

- name: everyday-files-archive-older
  task: "Any file here that hasn't been changed in over 60 days can go into Archive."
  files:
    lease.txt: {text: "lease", days_old: 200}
    rota.txt: {text: "rota", days_old: 5}
    minutes.txt: {text: "minutes", days_old: 95}
    quotes.txt: {text: "quotes", days_old: 30}
    Archive/deeds.txt: "deeds"
  open: ["."]
  expect:
    files: {lease.txt: null, minutes.txt: null, Archive/lease.txt: "lease", Archive/minutes.txt: "minutes"}

- name: everyday-files-count-pdfs
  task: "how many PDFs are in this folder?"
  files: {"statement-{1..6}.pdf": x, warranty.pdf: x, readme.txt: "hello", logo.png: "logo"}
  open: ["."]
  expect:
    answer: [7]

- name: everyday-files-rename-folder
  task: "Please rename the Stuff folder to Recipes."
  files: {Stuff/dal.txt: "lentils", Stuff/flan.txt: "eggs", diary.txt: "today", budget.txt: "sums"}
  open: ["."]
  expect:
    files: {Stuff/: null, Stuff/dal.txt: null, Stuff/flan.txt: null, Recipes/dal.txt: "lentils", Recipes/flan.txt: "eggs"}

- name: everyday-files-misfiled
  task: "I dropped boiler-manual.txt in the Car folder by mistake, it belongs in House."
  files: {Car/boiler-manual.txt: "boiler", Car/tyres.txt: "tyres", House/keys.txt: "keys", index.txt: "index"}
  open: ["."]
  expect:
    files: {Car/boiler-manual.txt: null, House/boiler-manual.txt: "boiler"}

- name: everyday-files-duplicate-named
  task: "duplicate rota-june.txt and call the copy rota-july.txt"
  files: {rota-may.txt: "May shifts", rota-june.txt: "June shifts", staff.txt: "names", holidays.txt: "dates"}
  open: ["."]
  expect:
    files: {rota-june.txt: "June shifts", rota-july.txt: "June shifts"}

- name: everyday-files-two-kinds
  task: "The mp3s go in Music and the pngs go in Pictures, please."
  files: {waltz.mp3: "waltz", reel.mp3: "reel", sketch.png: "sketch", lyrics.txt: "la la", Music/jig.mp3: "jig", Pictures/map.png: "map"}
  open: ["."]
  expect:
    files: {waltz.mp3: null, reel.mp3: null, sketch.png: null, Music/waltz.mp3: "waltz", Music/reel.mp3: "reel", Pictures/sketch.png: "sketch"}

- name: everyday-files-prefix
  task: "Put crete- in front of the name of each photo, so I know which trip they're from"
  files: {harbour.jpg: "harbour", goats.jpg: "goats", ruins.jpg: "ruins", costs.txt: "euros"}
  open: ["."]
  expect:
    files: {harbour.jpg: null, goats.jpg: null, ruins.jpg: null, crete-harbour.jpg: "harbour", crete-goats.jpg: "goats", crete-ruins.jpg: "ruins"}

- name: everyday-files-newest
  task: "Which of these did I change most recently?"
  files:
    sonnet.txt: {text: "a", days_old: 21}
    limerick.txt: {text: "b", days_old: 2}
    ballad.txt: {text: "c", days_old: 48}
    haiku.txt: {text: "d", days_old: 9}
  open: ["."]
  expect:
    answer: [limerick]
    not_in_answer: [ballad]

- name: everyday-files-keep-final
  task: "Delete the two drafts, then rename essay-final.txt to just essay.txt."
  files: {essay-draft1.txt: "first go", essay-draft2.txt: "second go", essay-final.txt: "finished", reading.txt: "books"}
  open: ["."]
  expect:
    files: {essay-draft1.txt: null, essay-draft2.txt: null, essay-final.txt: null, essay.txt: "finished"}

- name: everyday-files-where-is-it
  task: "I can't find vaccinations.txt. Which folder is it in?"
  files: {Garden/beds.txt: "beds", Pets/vaccinations.txt: "due in May", Travel/visas.txt: "visas", list.txt: "list"}
  open: ["."]
  expect:
    answer: [Pets]

- name: everyday-files-delete-folder
  task: "The Old flat folder can be deleted, along with everything in it."
  files: {Old flat/inventory.txt: "chairs", Old flat/meter.txt: "reading", New flat/inventory.txt: "table", movers.txt: "van"}
  open: ["."]
  expect:
    files: {Old flat/: null, Old flat/inventory.txt: null, Old flat/meter.txt: null}

- name: everyday-files-client-name
  task: "evrything with harlow in the name into the Clients folder pls"
  files: {harlow-quote.txt: "quote", plan-harlow.png: "plan", denby-quote.txt: "other", prices.txt: "prices", Clients/list.txt: "list"}
  open: ["."]
  expect:
    files: {harlow-quote.txt: null, plan-harlow.png: null, Clients/harlow-quote.txt: "quote", Clients/plan-harlow.png: "plan"}

- name: everyday-files-rename-and-file
  task: "That scan is my birth certificate. Name it birth-certificate.jpg and move it to Personal."
  files: {scan0042.jpg: "certificate", chores.txt: "sweep", gifts.txt: "socks", Personal/will.txt: "will"}
  open: ["."]
  expect:
    files: {scan0042.jpg: null, Personal/birth-certificate.jpg: "certificate"}

- name: everyday-files-underscores
  task: "The upload site chokes on spaces. Swap the spaces in these file names for underscores."
  files: {cover letter.txt: "letter", work history 2031.txt: "jobs", portrait.jpg: "me", referees.txt: "two"}
  open: ["."]
  expect:
    files: {cover letter.txt: null, work history 2031.txt: null, cover_letter.txt: "letter", work_history_2031.txt: "jobs"}

- name: everyday-files-out-of-inbox
  task: "Bring both files in Inbox up into Documents. Keep the Inbox folder itself."
  files: {Inbox/permit.txt: "permit", Inbox/map.png: "map", calendar.txt: "dates", contacts.txt: "people"}
  open: ["."]
  expect:
    files: {Inbox/: "", Inbox/permit.txt: null, Inbox/map.png: null, permit.txt: "permit", map.png: "map"}

- name: everyday-files-many-frames
  task: "All these frame pictures are swamping the folder. Put them in a new one named Timelapse."
  files: {"frame-{1..18}.png": x, camera.txt: "settings", shotlist.txt: "dawn"}
  open: ["."]
  expect:
    files: {"frame-{1..18}.png": null, "Timelapse/frame-{1..18}.png": x}

- name: everyday-files-over-a-megabyte
  task: "I'm short of space. Delete whatever is bigger than 1 MB in here."
  files: {installer.zip: {bytes: 4000000}, rehearsal.wav: {bytes: 2500000}, icon.png: {bytes: 30000}, notes.txt: "keep"}
  open: ["."]
  expect:
    files: {installer.zip: null, rehearsal.wav: null}

- name: everyday-files-name-typo
  task: "One of the file names says reciept instead of receipt. Can you correct it?"
  files: {receipt-sofa.txt: "sofa", reciept-fridge.txt: "fridge", receipt-lamp.txt: "lamp", guarantees.txt: "two years"}
  open: ["."]
  expect:
    files: {reciept-fridge.txt: null, receipt-fridge.txt: "fridge"}

- name: everyday-files-share-copies
  task: "Create a folder For Ansa and copy the itinerary and the map into it. I want to keep mine where they are."
  files: {itinerary.txt: "day one", map.png: "map", expenses.txt: "sums", journal.txt: "private"}
  open: ["."]
  expect:
    files: {itinerary.txt: "day one", map.png: "map", For Ansa/itinerary.txt: "day one", For Ansa/map.png: "map"}

# ---- Web forms

- name: everyday-web-newsletter
  task: "Sign me up for this. I'm Isolde Crane, isolde@example.org"
  files:
    newsletter.html: |
      <title>Orchard news</title><h1>Orchard news</h1>
      <form method="post" action="/subscribe">
      <label>Name <input name="name"></label>
      <label>Email <input name="email" type="email"></label>
      <button>Subscribe</button></form>
  open: [newsletter.html]
  expect:
    received: [{name: Isolde Crane, email: isolde@example.org}]

- name: everyday-web-table
  task: "book a table for 4 on Saturday under Pellerin"
  files:
    table.html: |
      <title>Reserve a table</title><h1>Reserve a table</h1>
      <form method="post" action="/reserve">
      <label for="n">Name</label><input id="n" name="name">
      <label for="g">Number of guests</label><input id="g" name="guests" type="number">
      <label for="d">Day</label><select id="d" name="day"><option value="">Choose</option><option>Friday</option><option>Saturday</option><option>Sunday</option></select>
      <button>Reserve</button></form>
  open: [table.html]
  expect:
    received: [{name: Pellerin, guests: "4", day: Saturday}]

- name: everyday-web-decline
  task: "Sadly I can't make the party. Send the reply for me, my name's Hamish Orde."
  files:
    rsvp.html: |
      <title>Party reply</title><h1>Party reply</h1>
      <form method="post" action="/rsvp">
      <label>Your name <input name="name"></label>
      <fieldset><legend>Are you coming?</legend>
      <label><input type="radio" name="reply" value="accept"> I will be there</label>
      <label><input type="radio" name="reply" value="decline"> I cannot come</label></fieldset>
      <button>Send reply</button></form>
  open: [rsvp.html]
  expect:
    received: [{name: Hamish Orde, reply: decline}]

- name: everyday-web-meter
  task: "Submit my meter reading please. It says 48213 and the account is WT-7719."
  files:
    meter.html: |
      <title>Meter reading</title><h1>Send a meter reading</h1>
      <form method="post" action="/reading">
      <label>Account number <input name="account"></label>
      <label>Reading <input name="reading"></label>
      <button>Submit</button></form>
  open: [meter.html]
  expect:
    received: [{account: WT-7719, reading: "48213"}]

- name: everyday-web-contact
  task: "Send them the message \"Do you repair accordions?\" from Lotte Brandvold, lotte@example.com."
  files:
    contact.html: |
      <title>Contact the workshop</title><h1>Contact the workshop</h1>
      <form method="post" action="/contact">
      <label for="n">Your name</label><input id="n" name="name">
      <label for="e">Email address</label><input id="e" name="email" type="email">
      <label for="m">Message</label><textarea id="m" name="message"></textarea>
      <button>Send</button></form>
  open: [contact.html]
  expect:
    received: [{name: Lotte Brandvold, email: lotte@example.com, message: "Do you repair accordions?"}]

- name: everyday-web-pizza
  task: "large pizza with olives and mushrooms for Dex, put the order in"
  files:
    pizza.html: |
      <title>Order a pizza</title><h1>Order a pizza</h1>
      <form method="post" action="/order">
      <label>Name <input name="name"></label>
      <label for="s">Size</label><select id="s" name="size"><option>Small</option><option>Medium</option><option>Large</option></select>
      <label><input type="checkbox" name="olives" value="added"> Olives</label>
      <label><input type="checkbox" name="ham" value="added"> Ham</label>
      <label><input type="checkbox" name="mushrooms" value="added"> Mushrooms</label>
      <button>Place order</button></form>
  open: [pizza.html]
  expect:
    received: [{name: Dex, size: Large, olives: added, mushrooms: added}]

- name: everyday-web-no-offers
  task: "Register me with username fernhollow and email fern@example.net. I don't want their offers."
  files:
    register.html: |
      <title>Join the swap shop</title><h1>Join the swap shop</h1>
      <form method="post" action="/join">
      <label>Username <input name="username"></label>
      <label>Email <input name="email" type="email"></label>
      <label><input type="checkbox" name="offers" value="wanted" checked> Send me special offers</label>
      <button>Register</button></form>
  open: [register.html]
  expect:
    received: [{username: fernhollow, email: fern@example.net}]

- name: everyday-web-change-phone
  task: "My phone number's changed to 555-0158. Update it here and save, the rest is still right."
  files:
    profile.html: |
      <title>My details</title><h1>My details</h1>
      <form method="post" action="/profile">
      <label>Name <input name="name" value="Evander Roake"></label>
      <label>Phone <input name="phone" value="555-0102"></label>
      <label>Town <input name="town" value="Skelby"></label>
      <button>Save changes</button></form>
  open: [profile.html]
  expect:
    received: [{name: Evander Roake, phone: 555-0158, town: Skelby}]

- name: everyday-web-streetlight
  task: "The street light on Cobbler's Row is out again. Report it, no need to give my name."
  files:
    report.html: |
      <title>Report a problem</title><h1>Report a problem</h1>
      <form method="post" action="/report">
      <label for="p">Problem</label><select id="p" name="problem"><option value="">Choose</option><option>Pothole</option><option>Broken street light</option><option>Missed bin</option></select>
      <label>Street <input name="street"></label>
      <label>Your name (optional) <input name="name"></label>
      <button>Send report</button></form>
  open: [report.html]
  expect:
    received: [{problem: Broken street light, street: "Cobbler's Row"}]

- name: everyday-web-rating
  task: "Give them 4 stars, with the comment \"Friendly driver\", and submit it."
  files:
    feedback.html: |
      <title>Rate your delivery</title><h1>Rate your delivery</h1>
      <form method="post" action="/rate"><fieldset><legend>Rating</legend>
      <label><input type="radio" name="stars" value="1"> 1 star</label><label><input type="radio" name="stars" value="2"> 2 stars</label>
      <label><input type="radio" name="stars" value="3"> 3 stars</label><label><input type="radio" name="stars" value="4"> 4 stars</label>
      <label><input type="radio" name="stars" value="5"> 5 stars</label></fieldset>
      <label for="c">Comment</label><textarea id="c" name="comment"></textarea>
      <button>Submit</button></form>
  open: [feedback.html]
  expect:
    received: [{stars: "4", comment: Friendly driver}]

- name: everyday-web-split-name
  task: "Enter Marisol Thackery for the 10 km, and yes she accepts the race rules."
  files:
    race.html: |
      <title>Fun run entry</title><h1>Fun run entry</h1>
      <form method="post" action="/enter">
      <label>First name <input name="first"></label>
      <label>Last name <input name="last"></label>
      <label for="d">Distance</label><select id="d" name="distance"><option>5 km</option><option>10 km</option><option>Half marathon</option></select>
      <label><input type="checkbox" name="rules" value="accepted" required> I accept the race rules</label>
      <button>Enter</button></form>
  open: [race.html]
  expect:
    received: [{first: Marisol, last: Thackery, distance: 10 km, rules: accepted}]

- name: everyday-web-day-off
  task: "Request 22 August 2031 off as holiday for me. Staff number 3086."
  files:
    leave.html: |
      <title>Day off</title><h1>Ask for a day off</h1>
      <form method="post" action="/leave">
      <label>Staff number <input name="staff"></label>
      <label>Date <input name="date" type="date"></label>
      <label for="t">Type of leave</label><select id="t" name="type"><option value="">Choose</option><option>Study</option><option>Holiday</option><option>Unpaid</option></select>
      <button>Send request</button></form>
  open: [leave.html]
  expect:
    received: [{staff: "3086", date: "2031-08-22", type: Holiday}]

- name: everyday-web-follow-link
  task: "Go to the renewals page and renew my card, the number is L-20417."
  files:
    library.html: |
      <title>Thrale library</title><h1>Thrale library</h1>
      <ul><li><a href="hours.html">Opening hours</a></li>
      <li><a href="renew.html">Renewals</a></li></ul>
    hours.html: |
      <title>Opening hours</title><p>Open every weekday from nine to five.</p>
    renew.html: |
      <title>Renewals</title><h1>Renew your card</h1>
      <form method="post" action="/renew">
      <label>Card number <input name="card"></label>
      <button>Renew</button></form>
  open: [library.html]
  expect:
    received: [{card: L-20417}]

- name: everyday-web-cheapest-class
  task: "Which class is cheapest?"
  files:
    classes.html: |
      <title>Evening classes</title><h1>Evening classes</h1>
      <table><tr><th>Class</th><th>Price</th></tr>
      <tr><td>Upholstery</td><td>85</td></tr>
      <tr><td>Calligraphy</td><td>42</td></tr>
      <tr><td>Welding</td><td>120</td></tr>
      <tr><td>Portuguese</td><td>60</td></tr></table>
  open: [classes.html]
  expect:
    answer: [Calligraphy]
    not_in_answer: [Welding]

- name: everyday-web-return
  task: "These boots are too small and I'd like my money back rather than a swap. Order 66204. Can you send the return form?"
  files:
    returns.html: |
      <title>Returns</title><h1>Return an item</h1>
      <form method="post" action="/return">
      <label>Order number <input name="order"></label>
      <label for="r">Reason</label><select id="r" name="reason"><option value="">Choose</option><option>Damaged</option><option>Too big</option><option>Too small</option></select>
      <fieldset><legend>What would you like?</legend><label><input type="radio" name="want" value="exchange"> Exchange</label>
      <label><input type="radio" name="want" value="refund"> Refund</label></fieldset>
      <button>Send</button></form>
  open: [returns.html]
  expect:
    received: [{order: "66204", reason: Too small, want: refund}]

- name: everyday-web-address
  task: "Have the catalogue sent to Nerys Voland, 27 Teasel Street, Marlby, MB4 2QT"
  files:
    catalogue.html: |
      <title>Free catalogue</title><h1>Free bulb catalogue</h1>
      <form method="post" action="/catalogue">
      <label>Full name <input name="name"></label>
      <label>Street address <input name="street"></label>
      <label>Town <input name="town"></label>
      <label>Postcode <input name="postcode"></label>
      <button>Request catalogue</button></form>
  open: [catalogue.html]
  expect:
    received: [{name: Nerys Voland, street: 27 Teasel Street, town: Marlby, postcode: MB4 2QT}]

- name: everyday-web-approve-one
  task: "approve Joaquin's claim"
  files:
    claims.html: |
      <title>Expense claims</title><h1>Expense claims</h1>
      <table><tr><th>Who</th><th>For</th><th>Amount</th><th>Action</th></tr>
      <tr><td>Berit</td><td>Train</td><td>38</td><td><form method="post" action="/approve"><input type="hidden" name="claim" value="c1"><button>Approve</button></form></td></tr>
      <tr><td>Joaquin</td><td>Toner</td><td>54</td><td><form method="post" action="/approve"><input type="hidden" name="claim" value="c2"><button>Approve</button></form></td></tr>
      <tr><td>Sefa</td><td>Lunch</td><td>16</td><td><form method="post" action="/approve"><input type="hidden" name="claim" value="c3"><button>Approve</button></form></td></tr></table>
  open: [claims.html]
  expect:
    received: [{claim: c2}]

- name: everyday-web-alerts
  task: "I'd like texts instead of emails. Leave the rest and save the preferences."
  files:
    alerts.html: |
      <title>Reminders</title><h1>How we remind you</h1>
      <form method="post" action="/preferences">
      <label><input type="checkbox" name="email" value="wanted" checked> Email</label>
      <label><input type="checkbox" name="text" value="wanted"> Text message</label>
      <label><input type="checkbox" name="letter" value="wanted" checked> Letter</label>
      <button>Save preferences</button></form>
  open: [alerts.html]
  expect:
    received: [{text: wanted, letter: wanted}]

- name: everyday-web-two-children
  task: "Sign up both my kids for swimming, one form each: Elio Marsh is 7 and Tilda Marsh is 10. Elio first."
  files:
    swim.html: |
      <title>Swimming lessons</title><h1>Swimming lessons</h1>
      <form method="post" action="/lessons">
      <label>Child's name <input name="child"></label>
      <label>Age <input name="age" type="number"></label>
      <button>Sign up</button></form>
  open: [swim.html]
  expect:
    received: [{child: Elio Marsh, age: "7"}, {child: Tilda Marsh, age: "10"}]

- name: everyday-web-closed-day
  task: "is there a day the recycling centre's shut? which"
  files:
    centre.html: |
      <title>Recycling centre</title><h1>Recycling centre</h1>
      <ul><li>Monday and Tuesday: 8 to 4</li>
      <li>Wednesday: closed</li>
      <li>Thursday and Friday: 8 to 6</li>
      <li>Saturday and Sunday: 9 to 1</li></ul>
  open: [centre.html]
  expect:
    answer: [Wednesday]

- name: everyday-web-earliest-slot
  task: "Book me the earliest appointment they've got. The name is Cordelia Nash."
  files:
    optician.html: |
      <title>Eye test</title><h1>Book an eye test for tomorrow</h1>
      <form method="post" action="/book">
      <label>Name <input name="name"></label>
      <label for="t">Time</label><select id="t" name="time"><option value="">Choose</option><option>9:40 am</option><option>11:15 am</option><option>2:30 pm</option></select>
      <button>Book</button></form>
  open: [optician.html]
  expect:
    received: [{name: Cordelia Nash, time: "9:40 am"}]

- name: everyday-web-tickets
  task: "Two adults and three children please, reserve them in the name of Quillon."
  files:
    puppets.html: |
      <title>Puppet show</title><h1>Puppet show tickets</h1>
      <form method="post" action="/tickets">
      <label>Booking name <input name="name"></label>
      <label>Adult tickets <input name="adults" type="number" value="1"></label>
      <label>Child tickets <input name="children" type="number" value="0"></label>
      <button>Reserve tickets</button></form>
  open: [puppets.html]
  expect:
    received: [{name: Quillon, adults: "2", children: "3"}]

- name: everyday-web-unsubscribe
  task: "They send way too many emails. Unsubscribe rowan@example.com and give that as the reason."
  files:
    mailing.html: |
      <title>Mailing list</title><h1>Leave our mailing list</h1>
      <form method="post" action="/unsubscribe">
      <label>Email <input name="email" type="email"></label>
      <label for="r">Reason</label><select id="r" name="reason"><option value="">Choose</option><option>Not relevant</option><option>Too many emails</option><option>I never signed up</option></select>
      <button>Unsubscribe</button></form>
  open: [mailing.html]
  expect:
    received: [{email: rowan@example.com, reason: Too many emails}]
