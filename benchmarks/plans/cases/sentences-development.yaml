# Model-written, from FORMAT.md alone.

# Everyday: sheets

- name: everyday-sheet-new-extension
  task: Marit's extension is 418 now. Update it and save please
  files: {phones.xlsx: {Sheet1: [[Name, Room, Extension], [Joris, A2, 402], [Marit, B1, 407], [Osei, B4, 411]]}}
  open: [phones.xlsx]
  expect:
    files: {phones.xlsx: {Sheet1: [[Name, Room, Extension], [Joris, A2, 402], [Marit, B1, 418], [Osei, B4, 411]]}}

- name: everyday-sheet-cheapest-on-top
  task: I'd like these in order of price, cheapest at the top. Save when you're done.
  files: {kettles.xlsx: {Sheet1: [[Model, Price], [Brisk, 44], [Hob Classic, 19], [Steamer, 62], [Piccolo, 27]]}}
  open: [kettles.xlsx]
  expect:
    files: {kettles.xlsx: {Sheet1: [[Model, Price], [Hob Classic, 19], [Piccolo, 27], [Brisk, 44], [Steamer, 62]]}}

- name: everyday-sheet-bold-headers
  task: bold headers, save
  files: {seeds.xlsx: {Sheet1: [[Plant, Bed, Packets], [Kale, North, 2], [Leek, East, 1], [Radish, East, 4]]}}
  open: [seeds.xlsx]
  expect:
    files: {seeds.xlsx: {Sheet1: [[Plant, Bed, Packets], [Kale, North, 2], [Leek, East, 1], [Radish, East, 4]], _bold: [A1, B1, C1]}}

- name: everyday-sheet-dropped-out
  task: Tobiah just rang to say he can't make the trip after all, so could you take his row out and save the list?
  files: {trip.xlsx: {Sheet1: [[Name, Seat], [Annick, 3], [Tobiah, 7], [Renzo, 8], [Ulla, 12]]}}
  open: [trip.xlsx]
  expect:
    files: {trip.xlsx: {Sheet1: [[Name, Seat], [Annick, 3], [Renzo, 8], [Ulla, 12]]}}

- name: everyday-sheet-one-more-item
  task: "One more for the bottom of the list: Sandpaper, quantity 15, shelf D. Then save."
  files: {workshop.xlsx: {Sheet1: [[Item, Shelf, Quantity], [Hinges, A, 40], [Wood glue, C, 6], [Dowels, B, 120]]}}
  open: [workshop.xlsx]
  expect:
    files: {workshop.xlsx: {Sheet1: [[Item, Shelf, Quantity], [Hinges, A, 40], [Wood glue, C, 6], [Dowels, B, 120], [Sandpaper, D, 15]]}}

- name: everyday-sheet-sum-in-cell
  task: can you add up the costs in B6 and save it
  files: {party.xlsx: {Sheet1: [[Thing, Cost], [Cake, 35], [Balloons, 8], [Hall, 90], [Juice, 14], [Total, ""]]}}
  open: [party.xlsx]
  expect:
    files: {party.xlsx: {Sheet1: [[Thing, Cost], [Cake, 35], [Balloons, 8], [Hall, 90], [Juice, 14], [Total, 147]]}}

- name: everyday-sheet-header-wording
  task: The Amt heading should really say Amount. Save afterwards.
  files: {gifts.xlsx: {Sheet1: [[Donor, Amt], [Pellworth, 50], [Ikande, 120], [Sorrel, 25]]}}
  open: [gifts.xlsx]
  expect:
    files: {gifts.xlsx: {Sheet1: [[Donor, Amount], [Pellworth, 50], [Ikande, 120], [Sorrel, 25]]}}

- name: everyday-sheet-nobody-faxes
  task: Nobody uses fax any more. Get rid of that column and save.
  files: {suppliers.xlsx: {Sheet1: [[Supplier, Fax, Town], [Norbeck, 5550141, Elmsby], [Quill & Co, 5550177, Tarn], [Vantry, 5550102, Oxmere]]}}
  open: [suppliers.xlsx]
  expect:
    files: {suppliers.xlsx: {Sheet1: [[Supplier, Town], [Norbeck, Elmsby], [Quill & Co, Tarn], [Vantry, Oxmere]]}}

- name: everyday-sheet-which-locker
  task: which locker has Priyam got?
  files: {lockers.xlsx: {Sheet1: [[Member, Locker], [Dagny, 14], [Priyam, 63], [Wendel, 27], [Cosima, 88]]}}
  open: [lockers.xlsx]
  expect: {answer: [63], not_in_answer: [27, 88]}

- name: everyday-sheet-rename-tab
  task: Call this tab October instead of Sheet1 and save the workbook
  files: {mileage.xlsx: {Sheet1: [[Route, Km], [Depot, 12], [Harbour, 31], [Airfield, 48]]}}
  open: [mileage.xlsx]
  expect:
    files: {mileage.xlsx: {October: [[Route, Km], [Depot, 12], [Harbour, 31], [Airfield, 48]]}}

- name: everyday-sheet-slips-paid
  task: mark invocie K-204 as Paid adn save
  files: {invoices.xlsx: {Sheet1: [[Invoice, Client, Status], [K-202, Brannock, Paid], [K-203, Lumeo, Open], [K-204, Tessary, Open], [K-205, Hollin, Open]]}}
  open: [invoices.xlsx]
  expect:
    files: {invoices.xlsx: {Sheet1: [[Invoice, Client, Status], [K-202, Brannock, Paid], [K-203, Lumeo, Open], [K-204, Tessary, Paid], [K-205, Hollin, Open]]}}

- name: everyday-sheet-show-percent
  task: The turnout figures ought to show as percentages rather than decimals. Please save once they do.
  files: {turnout.xlsx: {Sheet1: [[Ward, Turnout], [Millside, 0.62], [Old Quay, 0.48], [Fernhill, 0.71]]}}
  open: [turnout.xlsx]
  expect:
    files: {turnout.xlsx: {Sheet1: [[Ward, Turnout], [Millside, 0.62], [Old Quay, 0.48], [Fernhill, 0.71]], _formats: {B2: "%", B3: "%", B4: "%"}}}

- name: everyday-sheet-csv-for-printer
  task: The print shop only takes CSV, so save me a copy of this as badges.csv in the same folder
  files: {badges.xlsx: {Sheet1: [[Name, Role], [Ilka, Speaker], [Matteus, Guest], [Noor, Crew]]}}
  open: [badges.xlsx]
  expect:
    files: {badges.csv: [[Name, Role], [Ilka, Speaker], [Matteus, Guest], [Noor, Crew]]}

- name: everyday-sheet-team-renamed
  task: We've renamed Dispatch to Logistics. Change it wherever it comes up, then save.
  files: {crew.xlsx: {Sheet1: [[Name, Team], [Aurel, Dispatch], [Bettan, Finance], [Chike, Dispatch], [Dorrit, Reception]]}}
  open: [crew.xlsx]
  expect:
    files: {crew.xlsx: {Sheet1: [[Name, Team], [Aurel, Logistics], [Bettan, Finance], [Chike, Logistics], [Dorrit, Reception]]}}

- name: everyday-sheet-cell-terse
  task: C3 = 275, save
  files: {meters.xlsx: {Sheet1: [[Flat, Gas, Water], [Ground, 810, 190], [First, 655, 257], [Attic, 402, 133]]}}
  open: [meters.xlsx]
  expect:
    files: {meters.xlsx: {Sheet1: [[Flat, Gas, Water], [Ground, 810, 190], [First, 655, 275], [Attic, 402, 133]]}}

- name: everyday-sheet-empty-the-scores
  task: New round starting! Wipe the scores but keep the heading and the players, and save.
  files: {darts.xlsx: {Sheet1: [[Score, Player], [180, Fenna], [95, Gustav], [140, Hiro]]}}
  open: [darts.xlsx]
  expect:
    files: {darts.xlsx: {Sheet1: [[Score, Player], ["", Fenna], ["", Gustav], ["", Hiro]]}}

- name: everyday-sheet-insert-column
  task: I need an empty column headed Phone between Name and Town. Save it too.
  files: {members.xlsx: {Sheet1: [[Name, Town], [Ysolde, Tarn], [Kwabe, Elmsby], [Linnea, Oxmere]]}}
  open: [members.xlsx]
  expect:
    files: {members.xlsx: {Sheet1: [[Name, Phone, Town], [Ysolde, "", Tarn], [Kwabe, "", Elmsby], [Linnea, "", Oxmere]]}}

- name: everyday-sheet-who-on-thursday
  task: Remind me, who's opening up on Thursday?
  files: {rota.xlsx: {Sheet1: [[Day, Opens, Closes], [Monday, Selby, Anouk], [Tuesday, Anouk, Selby], [Wednesday, Selby, Ferris], [Thursday, Ludmila, Ferris]]}}
  open: [rota.xlsx]
  expect: {answer: [Ludmila], not_in_answer: [Selby, Anouk]}

- name: everyday-sheet-add-then-sort
  task: Add Calloway with 3 tickets, then sort by surname A-Z and save
  files: {tickets.xlsx: {Sheet1: [[Surname, Tickets], [Maddern, 2], [Abelard, 4], [Trewin, 1]]}}
  open: [tickets.xlsx]
  expect:
    files: {tickets.xlsx: {Sheet1: [[Surname, Tickets], [Abelard, 4], [Calloway, 3], [Maddern, 2], [Trewin, 1]]}}

- name: everyday-sheet-change-and-bold-it
  task: Set the price of the rye loaf to 4.2 and make that cell bold so I remember it changed. Save.
  files: {bakery.xlsx: {Sheet1: [[Product, Price], [Baguette, 2.1], [Rye loaf, 3.8], [Seeded roll, 0.9]]}}
  open: [bakery.xlsx]
  expect:
    files: {bakery.xlsx: {Sheet1: [[Product, Price], [Baguette, 2.1], [Rye loaf, 4.2], [Seeded roll, 0.9]], _bold: [B3]}}

- name: everyday-sheet-other-tab
  task: Over on the Drinks sheet the stock for Cider should be 36. Fix and save, thanks
  files: {pub.xlsx: {Food: [[Item, Stock], [Crisps, 50], [Nuts, 22], [Pies, 9]], Drinks: [[Item, Stock], [Ale, 70], [Cider, 12], [Tonic, 44]]}}
  open: [pub.xlsx]
  expect:
    files: {pub.xlsx: {Food: [[Item, Stock], [Crisps, 50], [Nuts, 22], [Pies, 9]], Drinks: [[Item, Stock], [Ale, 70], [Cider, 36], [Tonic, 44]]}}

- name: everyday-sheet-deadline-moved
  task: The deadline for the brochure has slipped to 14 March 2031, would you put that in and save?
  files: {jobs.xlsx: {Sheet1: [[Job, Deadline], [Poster, 2031-02-10], [Brochure, 2031-02-24], [Menu, 2031-04-02]]}}
  open: [jobs.xlsx]
  expect:
    files: {jobs.xlsx: {Sheet1: [[Job, Deadline], [Poster, 2031-02-10], [Brochure, 2031-03-14], [Menu, 2031-04-02]]}}

- name: everyday-sheet-newest-first
  task: most recent visit first pls + save
  files: {visits.xlsx: {Sheet1: [[Pet, Visit], [Biscuit, 2030-05-03], [Pongo, 2030-11-19], [Nutmeg, 2030-01-27], [Ziggy, 2030-08-08]]}}
  open: [visits.xlsx]
  expect:
    files: {visits.xlsx: {Sheet1: [[Pet, Visit], [Pongo, 2030-11-19], [Ziggy, 2030-08-08], [Biscuit, 2030-05-03], [Nutmeg, 2030-01-27]]}}

- name: everyday-sheet-pdf
  task: Could I have this as a PDF? Save it as pricelist.pdf next to the original.
  files: {prices.xlsx: {Sheet1: [[Service, Price], [Puncture, 12], [Brakes, 28], [Overhaul, 95]]}}
  open: [prices.xlsx]
  expect:
    files: {pricelist.pdf: {words: [Puncture, Overhaul]}}

- name: everyday-sheet-two-values
  task: Give Evander 17 points and Mirela 21, and don't forget to save
  files: {quiz.xlsx: {Sheet1: [[Pupil, Points], [Mirela, ""], [Jonty, 19], [Evander, ""], [Sunniva, 14]]}}
  open: [quiz.xlsx]
  expect:
    files: {quiz.xlsx: {Sheet1: [[Pupil, Points], [Mirela, 21], [Jonty, 19], [Evander, 17], [Sunniva, 14]]}}

- name: everyday-sheet-misspelt-name
  task: Oops, I typed Katrn, her name is Katrin. Correct that and save the file.
  files: {choir.xlsx: {Sheet1: [[Singer, Voice], [Obadiah, Bass], [Katrn, Alto], [Leilani, Soprano]]}}
  open: [choir.xlsx]
  expect:
    files: {choir.xlsx: {Sheet1: [[Singer, Voice], [Obadiah, Bass], [Katrin, Alto], [Leilani, Soprano]]}}

- name: everyday-sheet-drop-scratch-tab
  task: delete the Scratch sheet, i'm finished with it. save after
  files: {budget.xlsx: {Budget: [[Post, Sum], [Rent, 700], [Food, 260], [Bus, 45]], Scratch: [[Try, Value], [a, 1], [b, 2], [c, 3]]}}
  open: [budget.xlsx]
  expect:
    files: {budget.xlsx: {Budget: [[Post, Sum], [Rent, 700], [Food, 260], [Bus, 45]]}}

- name: everyday-sheet-swap-rooms
  task: Halvard and Imogen have swapped rooms. Please make the sheet reflect that and save it.
  files: {rooms.xlsx: {Sheet1: [[Guest, Room], [Halvard, 21], [Bruna, 22], [Imogen, 35], [Teo, 36]]}}
  open: [rooms.xlsx]
  expect:
    files: {rooms.xlsx: {Sheet1: [[Guest, Room], [Halvard, 35], [Bruna, 22], [Imogen, 21], [Teo, 36]]}}

- name: everyday-sheet-save-under-new-name
  task: Change the fee for Juniors to 30 and save it as fees-2032.xlsx, the old file should stay as it is
  files: {fees.xlsx: {Sheet1: [[Group, Fee], [Adults, 60], [Juniors, 25], [Seniors, 40]]}}
  open: [fees.xlsx]
  expect:
    files: {fees-2032.xlsx: {Sheet1: [[Group, Fee], [Adults, 60], [Juniors, 30], [Seniors, 40]]}}

- name: everyday-sheet-how-many-left
  task: How many blue mugs do we have left?
  files: {shop.xlsx: {Sheet1: [[Article, Colour, In stock], [Mug, Red, 31], [Mug, Blue, 17], [Bowl, Blue, 54], [Plate, White, 26]]}}
  open: [shop.xlsx]
  expect: {answer: [17], not_in_answer: [31, 54]}

# Everyday: plain texts and settings files

- name: everyday-text-add-to-shopping
  task: stick oat milk on the end of the list and save
  files: {shopping.txt: "eggs\nlentils\nfoil\nlemons\n"}
  open: [shopping.txt]
  expect:
    files: {shopping.txt: "eggs\nlentils\nfoil\nlemons\noat milk\n"}

- name: everyday-text-port
  task: Port needs to be 9090. Save.
  files: {server.ini: "[server]\nname = pantry\nport = 8080\nworkers = 4\n"}
  open: [server.ini]
  expect:
    files: {server.ini: "[server]\nname = pantry\nport = 9090\nworkers = 4\n"}

- name: everyday-text-debug-off
  task: We're going live tonight so please turn debug off and save the config
  files: {app.conf: "title=Tidewatch\ndebug=true\ncache=true\nretries=3\n"}
  open: [app.conf]
  expect:
    files: {app.conf: "title=Tidewatch\ndebug=false\ncache=true\nretries=3\n"}

- name: everyday-text-dentist-done
  task: I've rung the dentist, so that line can go. Save it.
  files: {todo.txt: "Return library books\nRing the dentist\nDefrost freezer\nPay window cleaner\n"}
  open: [todo.txt]
  expect:
    files: {todo.txt: "Return library books\nDefrost freezer\nPay window cleaner\n"}

- name: everyday-text-replace-day
  task: replace evry Tuesday with Friday, then svae
  files: {notice.txt: "Bins go out on Tuesday.\nGlass is collected monthly.\nPlease keep the lane clear on Tuesday morning.\nThank you.\n"}
  open: [notice.txt]
  expect:
    files: {notice.txt: "Bins go out on Friday.\nGlass is collected monthly.\nPlease keep the lane clear on Friday morning.\nThank you.\n"}

- name: everyday-text-alphabetical
  task: Would you mind putting these names in alphabetical order and saving?
  files: {guests.txt: "Rosalind\nAmadou\nVesna\nFinlo\nKirsi\n"}
  open: [guests.txt]
  expect:
    files: {guests.txt: "Amadou\nFinlo\nKirsi\nRosalind\nVesna\n"}

- name: everyday-text-line-on-top
  task: Put "DRAFT - do not circulate" as a new first line and save
  files: {memo.txt: "To all staff\nThe car park closes in May.\nPermits move to Weir Street.\nFacilities\n"}
  open: [memo.txt]
  expect:
    files: {memo.txt: "DRAFT - do not circulate\nTo all staff\nThe car park closes in May.\nPermits move to Weir Street.\nFacilities\n"}

- name: everyday-text-what-timeout
  task: What's the timeout set to in here?
  files: {client.cfg: "retries = 6\ntimeout = 45\nbuffer = 512\nverbose = no\n"}
  open: [client.cfg]
  expect: {answer: [45], not_in_answer: [512]}

- name: everyday-text-comment-out
  task: "comment out the autoplay line by putting # right in front of it (no space), save"
  files: {player.conf: "volume=60\nautoplay=yes\n#shuffle=yes\nrepeat=no\n"}
  open: [player.conf]
  expect:
    files: {player.conf: "volume=60\n#autoplay=yes\n#shuffle=yes\nrepeat=no\n"}

- name: everyday-text-uncomment
  task: Uncomment the compress setting and save the file.
  files: {backup.conf: "target=archive\n#compress=yes\n#encrypt=yes\nkeep=7\n"}
  open: [backup.conf]
  expect:
    files: {backup.conf: "target=archive\ncompress=yes\n#encrypt=yes\nkeep=7\n"}

- name: everyday-text-json-theme
  task: I want the theme to be dark instead of light, and the font size 16. Save when finished.
  files: {prefs.json: "{\n  \"theme\": \"light\",\n  \"fontSize\": 12,\n  \"tabWidth\": 4\n}\n"}
  open: [prefs.json]
  expect:
    files: {prefs.json: "{\n  \"theme\": \"dark\",\n  \"fontSize\": 16,\n  \"tabWidth\": 4\n}\n"}

- name: everyday-text-section-setting
  task: under [scanner] set dpi to 600 and save
  files: {devices.ini: "[printer]\ndpi = 300\nduplex = yes\n[scanner]\ndpi = 300\ncolour = yes\n"}
  open: [devices.ini]
  expect:
    files: {devices.ini: "[printer]\ndpi = 300\nduplex = yes\n[scanner]\ndpi = 600\ncolour = yes\n"}

- name: everyday-text-typo
  task: There's a typo, "recieved" should be "received". Fix it and save.
  files: {reply.txt: "Dear Ms Oakhurst,\nWe have recieved your parcel.\nA refund will follow.\nBest wishes\n"}
  open: [reply.txt]
  expect:
    files: {reply.txt: "Dear Ms Oakhurst,\nWe have received your parcel.\nA refund will follow.\nBest wishes\n"}

- name: everyday-text-step-after
  task: I forgot a step. After "Whisk the eggs" there should be a line saying "Add the sugar". Save it once it's in.
  files: {recipe.txt: "Heat the oven\nWhisk the eggs\nFold in the flour\nBake for 20 minutes\n"}
  open: [recipe.txt]
  expect:
    files: {recipe.txt: "Heat the oven\nWhisk the eggs\nAdd the sugar\nFold in the flour\nBake for 20 minutes\n"}

- name: everyday-text-last-line
  task: drop the last line & save
  files: {note.txt: "Hi Corvin,\nThe keys are with the neighbour.\nSee you Sunday.\nSent from my phone\n"}
  open: [note.txt]
  expect:
    files: {note.txt: "Hi Corvin,\nThe keys are with the neighbour.\nSee you Sunday.\n"}

- name: everyday-text-move-to-top
  task: Passport is the most important thing, move it to the top of the list. Then save.
  files: {packing.txt: "Towel\nCharger\nPassport\nSandals\n"}
  open: [packing.txt]
  expect:
    files: {packing.txt: "Passport\nTowel\nCharger\nSandals\n"}

- name: everyday-text-save-copy
  task: Save a copy of this as minutes-backup.txt, same folder
  files: {minutes.txt: "Present were Odile and Barnaby\nRoof repair agreed\nFete on 9 June\nClosed at eight\n"}
  open: [minutes.txt]
  expect:
    files: {minutes-backup.txt: "Present were Odile and Barnaby\nRoof repair agreed\nFete on 9 June\nClosed at eight\n"}

- name: everyday-text-capitals
  task: Can the first line be all capitals? And save please.
  files: {sign.txt: "Wet paint\nPlease use the side door.\nBack to normal on Monday.\nThe caretaker\n"}
  open: [sign.txt]
  expect:
    files: {sign.txt: "WET PAINT\nPlease use the side door.\nBack to normal on Monday.\nThe caretaker\n"}

- name: everyday-text-version-bump
  task: bump the version to 2.4.0 and save
  files: {project.toml: "[package]\nname = \"larkspur\"\nversion = \"2.3.7\"\nlicense = \"MIT\"\n"}
  open: [project.toml]
  expect:
    files: {project.toml: "[package]\nname = \"larkspur\"\nversion = \"2.4.0\"\nlicense = \"MIT\"\n"}

- name: everyday-text-who-brings
  task: who did I put down for the salad?
  files: {picnic.txt: "Bread - Anselm\nSalad - Philippa\nDrinks - Yusra\nBlankets - Morten\n"}
  open: [picnic.txt]
  expect: {answer: [Philippa], not_in_answer: [Anselm, Morten]}

- name: everyday-text-blank-lines
  task: All those empty lines are annoying, please remove them and save
  files: {birds.txt: "wren\n\nheron\n\n\nlapwing\nswift\n"}
  open: [birds.txt]
  expect:
    files: {birds.txt: "wren\nheron\nlapwing\nswift\n"}

- name: everyday-text-new-setting
  task: Add LOG_LEVEL=warn at the bottom, take out the OLD_MENU line, and save.
  files: {kiosk.env: "APP_NAME=kiosk\nOLD_MENU=1\nREGION=north\nPAGE_SIZE=20\n"}
  open: [kiosk.env]
  expect:
    files: {kiosk.env: "APP_NAME=kiosk\nREGION=north\nPAGE_SIZE=20\nLOG_LEVEL=warn\n"}

- name: everyday-text-tick-box
  task: Tick off the gutters with an x like the other finished one, and save
  files: {chores.md: "- [x] Mow lawn\n- [ ] Clear gutters\n- [ ] Oil gate\n- [ ] Stack logs\n"}
  open: [chores.md]
  expect:
    files: {chores.md: "- [x] Mow lawn\n- [x] Clear gutters\n- [ ] Oil gate\n- [ ] Stack logs\n"}

- name: everyday-text-meeting-moved
  task: The meeting's been moved to 14:30, same room. Update the invite text and save it for me.
  files: {invite.txt: "Budget meeting\nTime: 11:00\nRoom: Larch\nBring last year's figures\n"}
  open: [invite.txt]
  expect:
    files: {invite.txt: "Budget meeting\nTime: 14:30\nRoom: Larch\nBring last year's figures\n"}

- name: everyday-text-yaml-replicas
  task: we need 5 replicas not 2. write it to disk when ur done
  files: {deploy.yml: "service: basket\nreplicas: 2\nmemory: 256\ncpus: 2\n"}
  open: [deploy.yml]
  expect:
    files: {deploy.yml: "service: basket\nreplicas: 5\nmemory: 256\ncpus: 2\n"}

# Everyday: word processor

- name: everyday-doc-bold-words
  task: People keep missing the words "no later than Friday", so make them bold and save.
  files: {reminder.odt: ["# Reminder", "Forms are due no later than Friday at the office.", "Late forms wait a month.", "Thank you."]}
  open: [reminder.odt]
  expect:
    files: {reminder.odt: ["# Reminder", "Forms are due **no later than Friday** at the office.", "Late forms wait a month.", "Thank you."]}

- name: everyday-doc-heading-like-other
  task: Results should be a level 2 heading, the way Method is. Save after.
  files: {study.odt: ["# Pond survey", "## Method", "We netted three spots.", "Results", "Newts were common."]}
  open: [study.odt]
  expect:
    files: {study.odt: ["# Pond survey", "## Method", "We netted three spots.", "## Results", "Newts were common."]}

- name: everyday-doc-wrong-name
  task: I've called him Mr Haldane all the way through and he's actually Mr Haldine. Please put that right and save.
  files: {letter.odt: ["Dear Mr Haldane,", "Your table is ready for collection.", "It is held under the name Haldane.", "Yours sincerely"]}
  open: [letter.odt]
  expect:
    files: {letter.odt: ["Dear Mr Haldine,", "Your table is ready for collection.", "It is held under the name Haldine.", "Yours sincerely"]}

- name: everyday-doc-closing-paragraph
  task: Finish with a new paragraph "We look forward to seeing you." and save the document
  files: {welcome.odt: ["# Open day", "Doors open at ten.", "Tours leave every hour.", "Parking is free."]}
  open: [welcome.odt]
  expect:
    files: {welcome.odt: ["# Open day", "Doors open at ten.", "Tours leave every hour.", "Parking is free.", "We look forward to seeing you."]}

- name: everyday-doc-cut-paragraph
  task: cut the paragraph about the sauna, it's closed this year. save
  files: {cabin.odt: ["# The cabin", "There are four beds.", "The sauna is heated every evening.", "Firewood is in the shed."]}
  open: [cabin.odt]
  expect:
    files: {cabin.odt: ["# The cabin", "There are four beds.", "Firewood is in the shed."]}

- name: everyday-doc-bullets
  task: Turn the Torch, Whistle and Map lines into bullet points and save
  files: {hike.odt: ["Please bring:", "Torch", "Whistle", "Map", "We leave at dawn."]}
  open: [hike.odt]
  expect:
    files: {hike.odt: ["Please bring:", "- Torch", "- Whistle", "- Map", "We leave at dawn."]}

- name: everyday-doc-italic-title
  task: The book title, The Salt Orchard, belongs in italics. Save it when that's done.
  files: {club.odt: ["# Book club", "This month we read The Salt Orchard together.", "We meet at Winifred's.", "Bring a mug."]}
  open: [club.odt]
  expect:
    files: {club.odt: ["# Book club", "This month we read *The Salt Orchard* together.", "We meet at Winifred's.", "Bring a mug."]}

- name: everyday-doc-export
  task: export to pdf, name it agenda.pdf
  files: {agenda.odt: ["# Agenda", "1. Apologies", "1. Accounts", "1. Allotments"]}
  open: [agenda.odt]
  expect:
    files: {agenda.pdf: {words: [Apologies, Allotments]}}

- name: everyday-doc-deposit-question
  task: How much is the deposit according to this?
  files: {lease.odt: ["# Terms", "The rent is 640 a month.", "A deposit of 950 is paid on signing.", "Pets need written consent."]}
  open: [lease.odt]
  expect: {answer: [950]}

- name: everyday-doc-retitle-underline
  task: Change the title to Pool Rules, underline the word "never" and save.
  files: {rules.odt: ["# Untitled", "Shower before you swim.", "You must never dive at the shallow end.", "Children need an adult."]}
  open: [rules.odt]
  expect:
    files: {rules.odt: ["# Pool Rules", "Shower before you swim.", "You must __never__ dive at the shallow end.", "Children need an adult."]}

- name: everyday-doc-another-bullet
  task: pls add a bullet Spare batteries right after Tripod, and save
  files: {kit.odt: ["# Camera kit", "- Wide lens", "- Tripod", "- Rain cover", "Check it all the night before."]}
  open: [kit.odt]
  expect:
    files: {kit.odt: ["# Camera kit", "- Wide lens", "- Tripod", "- Spare batteries", "- Rain cover", "Check it all the night before."]}

- name: everyday-doc-less-shouty
  task: The bold on "immediately" looks a bit aggressive. Take it off, then save.
  files: {request.odt: ["Dear neighbour,", "Please move your van **immediately** if you can.", "The skip comes on **Monday** morning.", "Many thanks"]}
  open: [request.odt]
  expect:
    files: {request.odt: ["Dear neighbour,", "Please move your van immediately if you can.", "The skip comes on **Monday** morning.", "Many thanks"]}

# Everyday: slides

- name: everyday-slides-retitle
  task: Slide 2's title should read Our Goals. Save the deck.
  files: {kickoff.odp: [[Kickoff, Spring term], [Aims, More members, Fewer meetings], [Dates, April, June], [Thanks, Any questions]]}
  open: [kickoff.odp]
  expect:
    files: {kickoff.odp: [[Kickoff, Spring term], [Our Goals, More members, Fewer meetings], [Dates, April, June], [Thanks, Any questions]]}

- name: everyday-slides-short-of-time
  task: I only get five minutes, so lose the History slide and save
  files: {pitch.odp: [[Fernlight, Lamps from reeds], [History, Founded in a shed], [Product, Three sizes], [Ask, One shop window]]}
  open: [pitch.odp]
  expect:
    files: {pitch.odp: [[Fernlight, Lamps from reeds], [Product, Three sizes], [Ask, One shop window]]}

- name: everyday-slides-new-last
  task: Add a slide at the end titled Next steps with the line "Book the venue" on it, and save.
  files: {gala.odp: [[Gala, Planning], [Theme, Under the sea], [Budget, Same as last year]]}
  open: [gala.odp]
  expect:
    files: {gala.odp: [[Gala, Planning], [Theme, Under the sea], [Budget, Same as last year], [Next steps, Book the venue]]}

- name: everyday-slides-extra-point
  task: on the Risks slide add Late delivery as the last point. save
  files: {build.odp: [[New kitchen, Update], [Risks, Bad weather, Rising prices], [Plan, Start in May], [Team, Two fitters]]}
  open: [build.odp]
  expect:
    files: {build.odp: [[New kitchen, Update], [Risks, Bad weather, Rising prices, Late delivery], [Plan, Start in May], [Team, Two fitters]]}

- name: everyday-slides-reorder
  task: It'd flow better with Problem coming just before Solution. Can you move it and save?
  files: {talk.odp: [[Quiet streets, A proposal], [Solution, Planters], [Problem, Through traffic], [Cost, Very little]]}
  open: [talk.odp]
  expect:
    files: {talk.odp: [[Quiet streets, A proposal], [Problem, Through traffic], [Solution, Planters], [Cost, Very little]]}

- name: everyday-slides-year
  task: I'm reusing last year's talk. Change 2030 to 2031 on all slides and save it.
  files: {review.odp: [[Review 2030, Rowing club], [Wins, Regatta 2030], [Members, Joined in 2030], [Close, Thank you]]}
  open: [review.odp]
  expect:
    files: {review.odp: [[Review 2031, Rowing club], [Wins, Regatta 2031], [Members, Joined in 2031], [Close, Thank you]]}

- name: everyday-slides-how-many
  task: how many slides is this?
  files: {bees.odp: [[Bees, An introduction], [Hives, Wood or straw], [Queens, Long lived], [Honey, Late summer], [Winter, Feed them]]}
  open: [bees.odp]
  expect: {answer: [5]}

- name: everyday-slides-handout
  task: I need a PDF of the slides to send round, saved as handout.pdf
  files: {safety.odp: [[Safety, Induction], [Exits, Behind the canteen], [Wardens, Orange vests], [Drills, Every quarter]]}
  open: [safety.odp]
  expect:
    files: {handout.pdf: {words: [Exits, Wardens]}}

# Everyday: files

- name: everyday-files-rename
  task: rename doc1.txt to cover-letter.txt
  files: {doc1.txt: Dear team, doc2.txt: Skills, notes.txt: Ideas, todo.txt: Apply}
  open: [.]
  expect:
    files: {doc1.txt: null, cover-letter.txt: Dear team}

- name: everyday-files-new-folder
  task: I need a new folder here called Warranties
  files: {fridge.txt: Two years, oven.txt: Five years, Manuals/: ""}
  open: [.]
  expect:
    files: {Warranties/: ""}

- name: everyday-files-belongs-in
  task: The boiler receipt belongs in Receipts, could you put it there?
  files: {boiler-receipt.txt: Paid 80, boiler-manual.txt: Press reset, menu.txt: Soup, Receipts/: ""}
  open: [.]
  expect:
    files: {boiler-receipt.txt: null, Receipts/boiler-receipt.txt: Paid 80}

- name: everyday-files-bin-it
  task: Bin old-draft.txt, I don't need it any more
  files: {old-draft.txt: First go, draft.txt: Second go, final.txt: Done, sources.txt: Books}
  open: [.]
  expect:
    files: {old-draft.txt: null}

- name: everyday-files-copy-to-backup
  task: Just to be safe, put a copy of thesis.txt in the Backup folder.
  files: {thesis.txt: Chapter one, outline.txt: Parts, reading.txt: Papers, Backup/: ""}
  open: [.]
  expect:
    files: {Backup/thesis.txt: Chapter one}

- name: everyday-files-folder-and-move
  task: Make a folder Lisbon and move flights.txt and hotel.txt into it
  files: {flights.txt: Out on Monday, hotel.txt: Three nights, gym.txt: Squats, bills.txt: Water}
  open: [.]
  expect:
    files: {flights.txt: null, hotel.txt: null, Lisbon/flights.txt: Out on Monday, Lisbon/hotel.txt: Three nights}

- name: everyday-files-rename-folder
  task: The folder called Stuff should be called Recipes.
  files: {Stuff/soup.txt: Leeks, Stuff/pie.txt: Apples, list.txt: Flour, Music/: ""}
  open: [.]
  expect:
    files: {Stuff/: null, Stuff/soup.txt: null, Stuff/pie.txt: null, Recipes/soup.txt: Leeks, Recipes/pie.txt: Apples}

- name: everyday-files-duplicate
  task: duplicate template.txt and call the copy march.txt
  files: {template.txt: Hours worked, january.txt: Hours 140, february.txt: Hours 128}
  open: [.]
  expect:
    files: {march.txt: Hours worked}

- name: everyday-files-biggest
  task: Which of these files takes up the most space?
  files: {interview.wav: {bytes: 3000000}, jingle.wav: {bytes: 40000}, outro.wav: {bytes: 600000}, script.txt: Hello}
  open: [.]
  expect: {answer: [interview], not_in_answer: [jingle]}

- name: everyday-files-slips-delete-two
  task: delte tmp1.txt and tmp2.txt pls
  files: {tmp1.txt: a, tmp2.txt: b, tmp3.txt: c, report.txt: Sales}
  open: [.]
  expect:
    files: {tmp1.txt: null, tmp2.txt: null}

- name: everyday-files-move-and-rename-it
  task: Move scan.txt to Taxes and rename it return-2030.txt
  files: {scan.txt: Tax return, poem.txt: Roses, Taxes/return-2029.txt: Earlier return}
  open: [.]
  expect:
    files: {scan.txt: null, Taxes/return-2030.txt: Tax return}

- name: everyday-files-back-out
  task: I filed lease.txt under Archive by mistake. Bring it back out to Documents please.
  files: {Archive/lease.txt: Current lease, Archive/school.txt: Old marks, budget.txt: Monthly}
  open: [.]
  expect:
    files: {Archive/lease.txt: null, lease.txt: Current lease}

- name: everyday-files-how-many-inside
  task: How many files are there in the Minutes folder?
  files: {"Minutes/meeting-{1..6}.txt": Notes, agenda.txt: Items}
  open: [.]
  expect: {answer: [6]}

- name: everyday-files-subfolder
  task: inside Clients create a folder named Thornbury
  files: {Clients/Ashgrove/brief.txt: Logo, Clients/list.txt: Ashgrove, rates.txt: Daily}
  open: [.]
  expect:
    files: {Clients/Thornbury/: ""}

- name: everyday-files-misspelt
  task: I misspelled the name of calender.txt, it should be calendar.txt
  files: {calender.txt: Birthdays, contacts.txt: Aunts, diary.txt: Rain, wishes.txt: Socks}
  open: [.]
  expect:
    files: {calender.txt: null, calendar.txt: Birthdays}

- name: everyday-files-empty-folder
  task: There's an empty "New Folder" cluttering the place up. Remove it.
  files: {New Folder/: "", Letters/bank.txt: Dear bank, plan.txt: Garden}
  open: [.]
  expect:
    files: {New Folder/: null}

- name: everyday-files-two-places
  task: essay.txt goes in School and payslip.txt goes in Work, thanks
  files: {essay.txt: Volcanoes, payslip.txt: June, jokes.txt: Knock knock, School/: "", Work/: ""}
  open: [.]
  expect:
    files: {essay.txt: null, payslip.txt: null, School/essay.txt: Volcanoes, Work/payslip.txt: June}

- name: everyday-files-rename-and-delete
  task: Throw away speech-v1.txt, and then rename speech-v2.txt to toast.txt.
  files: {speech-v1.txt: Too long, speech-v2.txt: Just right, seating.txt: Tables, songs.txt: Waltz}
  open: [.]
  expect:
    files: {speech-v1.txt: null, speech-v2.txt: null, toast.txt: Just right}

# Everyday: web forms and lists

- name: everyday-web-newsletter
  task: Sign me up, I'm Thessaly Brandt, thessaly@example.org
  files:
    news.html: '<title>Newsletter</title><h1>Newsletter</h1><form method="post" action="/join"><label>Name <input name="name"></label><label>Email <input name="email" type="email"></label><button>Subscribe</button></form>'
  open: [news.html]
  expect: {received: [{name: Thessaly Brandt, email: thessaly@example.org}]}

- name: everyday-web-table
  task: Book a table for 4 under the name Okonedo, on the terrace if you would.
  files:
    table.html: '<title>Reservations</title><form method="post" action="/book"><label for="n">Name</label><input id="n" name="name"><label for="g">Number of guests</label><input id="g" name="guests" type="number"><label for="a">Seating</label><select id="a" name="seating"><option value="">Choose</option><option>Inside</option><option>Terrace</option></select><button>Book</button></form>'
  open: [table.html]
  expect: {received: [{name: Okonedo, guests: "4", seating: Terrace}]}

- name: everyday-web-contact
  task: Send them the message "Is the shop open on Sunday?" from piet@example.com
  files:
    contact.html: '<title>Contact us</title><form method="post" action="/contact"><label>Your email <input name="email"></label><label>Message <textarea name="message"></textarea></label><button>Send</button></form>'
  open: [contact.html]
  expect: {received: [{email: piet@example.com, message: "Is the shop open on Sunday?"}]}

- name: everyday-web-terms
  task: username marlowe77, accept the terms, no marketing emails, register
  files:
    register.html: '<title>Register</title><form method="post" action="/register"><label>Username <input name="user"></label><label><input type="checkbox" name="terms" value="accepted"> I accept the terms</label><label><input type="checkbox" name="marketing" value="wanted"> Send me marketing emails</label><button>Register</button></form>'
  open: [register.html]
  expect: {received: [{user: marlowe77, terms: accepted}]}

- name: everyday-web-rsvp
  task: Sadly I'm away that weekend. Reply that Ines Varrow can't come.
  files:
    rsvp.html: '<title>RSVP</title><form method="post" action="/rsvp"><label>Full name <input name="name"></label><fieldset><legend>Will you be there?</legend><label><input type="radio" name="reply" value="coming"> I will come</label><label><input type="radio" name="reply" value="absent"> I cannot come</label></fieldset><button>Send reply</button></form>'
  open: [rsvp.html]
  expect: {received: [{name: Ines Varrow, reply: absent}]}

- name: everyday-web-change-town
  task: My town is wrong on here, it's Wexcombe. Change it and submit.
  files:
    profile.html: '<title>Your details</title><form method="post" action="/details"><label>Name <input name="name" value="Lorcan Pike"></label><label>Town <input name="town" value="Elmsby"></label><button>Update details</button></form>'
  open: [profile.html]
  expect: {received: [{name: Lorcan Pike, town: Wexcombe}]}

- name: everyday-web-shirts
  task: order 2 shirts, size Large, in green
  files:
    shirts.html: '<title>Club shirts</title><form method="post" action="/order"><label for="s">Size</label><select id="s" name="size"><option>Small</option><option>Medium</option><option>Large</option></select><label for="c">Colour</label><select id="c" name="colour"><option>Navy</option><option>Green</option></select><label>Quantity <input name="quantity" value="1"></label><button>Place order</button></form>'
  open: [shirts.html]
  expect: {received: [{size: Large, colour: Green, quantity: "2"}]}

- name: everyday-web-closing-time
  task: What time do they shut on Saturdays?
  files:
    hours.html: '<title>Opening hours</title><table><tr><th>Day</th><th>Opens</th><th>Closes</th></tr><tr><td>Thursday</td><td>09:00</td><td>20:00</td></tr><tr><td>Friday</td><td>09:00</td><td>18:00</td></tr><tr><td>Saturday</td><td>10:00</td><td>15:30</td></tr></table>'
  open: [hours.html]
  expect: {answer: ["15:30"], not_in_answer: ["20:00"]}

- name: everyday-web-untick
  task: I'm sick of the weekly digest. Switch that one off and save my preferences.
  files:
    prefs.html: '<title>Notifications</title><form method="post" action="/prefs"><label><input type="checkbox" name="orders" value="wanted" checked> Order updates</label><label><input type="checkbox" name="digest" value="wanted" checked> Weekly digest</label><button>Save preferences</button></form>'
  open: [prefs.html]
  expect: {received: [{orders: wanted}]}

- name: everyday-web-meter
  task: submit meter readng 48213 for acount W-7731
  files:
    meter.html: '<title>Meter reading</title><form method="post" action="/reading"><label>Account number <input name="account"></label><label>Reading <input name="reading"></label><label>Comment (optional) <input name="comment"></label><button>Submit</button></form>'
  open: [meter.html]
  expect: {received: [{account: W-7731, reading: "48213"}]}

- name: everyday-web-follow-link
  task: Go to the callback page and ask them to ring Dashiell on 5550164
  files:
    home.html: '<title>Brookvale Plumbing</title><h1>Brookvale Plumbing</h1><a href="about.html">About us</a> <a href="callback.html">Request a callback</a>'
    about.html: '<title>About us</title><p>A family firm.</p>'
    callback.html: '<title>Callback</title><form method="post" action="/callback"><label>Name <input name="name"></label><label>Phone <input name="phone"></label><button>Call me back</button></form>'
  open: [home.html]
  expect: {received: [{name: Dashiell, phone: "5550164"}]}

- name: everyday-web-renew-book
  task: I haven't finished Winter Ferry yet, renew it for me
  files:
    loans.html: '<title>Your loans</title><table><tr><th>Title</th><th>Action</th></tr><tr><td>Glass Meadows</td><td><form method="post" action="/renew"><button name="renew" value="b1">Renew</button></form></td></tr><tr><td>Winter Ferry</td><td><form method="post" action="/renew"><button name="renew" value="b2">Renew</button></form></td></tr><tr><td>The Tin Abbot</td><td><form method="post" action="/renew"><button name="renew" value="b3">Renew</button></form></td></tr></table>'
  open: [loans.html]
  expect: {received: [{renew: b2}]}

- name: everyday-web-feedback
  task: Rate it Good, put "Friendly driver" in the comments and send that off.
  files:
    feedback.html: '<title>How was your delivery?</title><form method="post" action="/feedback"><fieldset><legend>Rating</legend><label><input type="radio" name="rating" value="poor"> Poor</label><label><input type="radio" name="rating" value="fair"> Fair</label><label><input type="radio" name="rating" value="good"> Good</label></fieldset><label>Comments <textarea name="comments"></textarea></label><button>Send feedback</button></form>'
  open: [feedback.html]
  expect: {received: [{rating: good, comments: Friendly driver}]}

- name: everyday-web-split-name
  task: Please enrol my daughter, Maelis Thorne, for the pottery class. She's 11.
  files:
    enrol.html: '<title>Holiday classes</title><form method="post" action="/enrol"><label>First name <input name="first"></label><label>Last name <input name="last"></label><label>Age <input name="age"></label><label for="c">Class</label><select id="c" name="course"><option value="">Choose</option><option>Drama</option><option>Pottery</option><option>Chess</option></select><button>Enrol</button></form>'
  open: [enrol.html]
  expect: {received: [{first: Maelis, last: Thorne, age: "11", course: Pottery}]}

- name: everyday-web-date
  task: Request 3 June 2031 off for Gideon Marsh.
  files:
    leave.html: '<title>Day off</title><form method="post" action="/leave"><label>Employee <input name="employee"></label><label>Date <input name="date" type="date"></label><button>Send request</button></form>'
  open: [leave.html]
  expect: {received: [{employee: Gideon Marsh, date: "2031-06-03"}]}

- name: everyday-web-order-status
  task: what's the status of order 5517
  files:
    orders.html: '<title>Orders</title><table><tr><th>Order</th><th>Status</th></tr><tr><td>5515</td><td>Delivered</td></tr><tr><td>5516</td><td>Cancelled</td></tr><tr><td>5517</td><td>Packing</td></tr><tr><td>5518</td><td>Delivered</td></tr></table>'
  open: [orders.html]
  expect: {answer: [Packing], not_in_answer: [Cancelled, Delivered]}

- name: everyday-web-ticket
  task: 'Hi! Could you log a ticket with the subject "Projector flickers"? It''s in room 12 and it''s high priority as we have visitors tomorrow.'
  files:
    helpdesk.html: '<title>Helpdesk</title><form method="post" action="/ticket"><label>Subject <input name="subject"></label><label>Room number <input name="room" type="number"></label><label for="p">Priority</label><select id="p" name="priority"><option>Low</option><option selected>Normal</option><option>High</option></select><button type="reset">Clear</button><button>Create ticket</button></form>'
  open: [helpdesk.html]
  expect: {received: [{subject: Projector flickers, room: "12", priority: High}]}

# Other languages

- name: language-de-sheet-price
  task: Der Apfelsaft kostet jetzt 4 Euro. Bitte ändern und speichern.
  files: {preise.xlsx: {Tabelle1: [[Getränk, Preis], [Wasser, 2], [Apfelsaft, 3], [Limonade, 5]]}}
  open: [preise.xlsx]
  expect:
    files: {preise.xlsx: {Tabelle1: [[Getränk, Preis], [Wasser, 2], [Apfelsaft, 4], [Limonade, 5]]}}

- name: language-de-text-remove
  task: Butter hab ich schon gekauft, nimm die Zeile raus und speicher ab
  files: {einkauf.txt: "Mehl\nButter\nZwiebeln\nSenf\n"}
  open: [einkauf.txt]
  expect:
    files: {einkauf.txt: "Mehl\nZwiebeln\nSenf\n"}

- name: language-de-files-move
  task: Leg einen Ordner Versicherung an und verschieb police.txt dorthin.
  files: {police.txt: Hausrat, urlaub.txt: Ostsee, rezepte.txt: Suppe}
  open: [.]
  expect:
    files: {police.txt: null, Versicherung/police.txt: Hausrat}

- name: language-de-web-course
  task: Könnten Sie mich bitte für den Kurs Yoga anmelden? Mein Name ist Wiebke Sandrock.
  files:
    kurs.html: '<meta charset="utf-8"><title>Anmeldung</title><form method="post" action="/kurs"><label>Name <input name="name"></label><label for="k">Kurs</label><select id="k" name="kurs"><option value="">Bitte wählen</option><option>Schwimmen</option><option>Yoga</option></select><button>Anmelden</button></form>'
  open: [kurs.html]
  expect: {received: [{name: Wiebke Sandrock, kurs: Yoga}]}

- name: language-fr-sheet-sort
  task: Trie le tableau par note, de la meilleure à la moins bonne, puis enregistre.
  files: {notes.xlsx: {Feuille1: [[Élève, Note], [Maëlle, 12], [Titouan, 17], [Bastien, 9], [Ombeline, 15]]}}
  open: [notes.xlsx]
  expect:
    files: {notes.xlsx: {Feuille1: [[Élève, Note], [Titouan, 17], [Ombeline, 15], [Maëlle, 12], [Bastien, 9]]}}

- name: language-fr-doc-bold
  task: Pourriez-vous mettre « avant midi » en gras et enregistrer le document ?
  files: {avis.odt: ["# Avis", "Merci de rendre les clés avant midi au gardien.", "Le parking sera fermé.", "La direction"]}
  open: [avis.odt]
  expect:
    files: {avis.odt: ["# Avis", "Merci de rendre les clés **avant midi** au gardien.", "Le parking sera fermé.", "La direction"]}

- name: language-fr-files-rename
  task: renomme brouillon.txt en discours.txt stp
  files: {brouillon.txt: Chers amis, menu.txt: Tarte, liste.txt: Fleurs}
  open: [.]
  expect:
    files: {brouillon.txt: null, discours.txt: Chers amis}

- name: language-fr-sheet-question
  task: Dans quelle ville habite Corentin ?
  files: {adresses.xlsx: {Feuille1: [[Prénom, Ville], [Solène, Brest], [Corentin, Dijon], [Anaïs, Nancy]]}}
  open: [adresses.xlsx]
  expect: {answer: [Dijon], not_in_answer: [Brest, Nancy]}

- name: language-es-sheet-add
  task: Añade al final una fila con Garbanzos, cantidad 8, y guarda.
  files: {despensa.xlsx: {Hoja1: [[Producto, Cantidad], [Arroz, 5], [Aceite, 2], [Harina, 3]]}}
  open: [despensa.xlsx]
  expect:
    files: {despensa.xlsx: {Hoja1: [[Producto, Cantidad], [Arroz, 5], [Aceite, 2], [Harina, 3], [Garbanzos, 8]]}}

- name: language-es-slides-delete
  task: La diapositiva de Precios sobra, quítala y guarda la presentación
  files: {charla.odp: [[Huerto urbano, Taller], [Semillas, Tomate], [Precios, Por decidir], [Riego, Cada tarde]]}
  open: [charla.odp]
  expect:
    files: {charla.odp: [[Huerto urbano, Taller], [Semillas, Tomate], [Riego, Cada tarde]]}

- name: language-es-web-book
  task: quiero reservar para 6 personas a nombre de Nerea Olmedo
  files:
    reserva.html: '<meta charset="utf-8"><title>Reservas</title><form method="post" action="/reserva"><label>Nombre <input name="nombre"></label><label>Personas <input name="personas"></label><button>Reservar</button></form>'
  open: [reserva.html]
  expect: {received: [{nombre: Nerea Olmedo, personas: "6"}]}

- name: language-es-text-setting
  task: ¿Me pones el volumen a 35 y lo guardas?
  files: {ajustes.ini: "[general]\nidioma = es\nvolumen = 80\nbrillo = 60\n"}
  open: [ajustes.ini]
  expect:
    files: {ajustes.ini: "[general]\nidioma = es\nvolumen = 35\nbrillo = 60\n"}

- name: language-it-text-replace
  task: Sostituisci ovunque "sabato" con "domenica" e salva il file.
  files: {gita.txt: "Gita al lago\nSi parte sabato alle otto.\nPranzo al sacco.\nRientro sabato sera.\n"}
  open: [gita.txt]
  expect:
    files: {gita.txt: "Gita al lago\nSi parte domenica alle otto.\nPranzo al sacco.\nRientro domenica sera.\n"}

- name: language-it-sheet-remove
  task: Ludovica si è ritirata dal corso, elimina la sua riga e poi salva per favore
  files: {iscritti.xlsx: {Foglio1: [[Nome, Livello], [Ettore, Base], [Ludovica, Medio], [Tancredi, Base], [Viola, Avanzato]]}}
  open: [iscritti.xlsx]
  expect:
    files: {iscritti.xlsx: {Foglio1: [[Nome, Livello], [Ettore, Base], [Tancredi, Base], [Viola, Avanzato]]}}

- name: language-it-files-copy
  task: Mi fai una copia di contratto.txt nella cartella Archivio?
  files: {contratto.txt: Affitto, spesa.txt: Pane, Archivio/: ""}
  open: [.]
  expect:
    files: {Archivio/contratto.txt: Affitto}

- name: language-pt-sheet-bold
  task: Deixa a linha do cabeçalho em negrito e salva a planilha
  files: {contas.xlsx: {Planilha1: [[Conta, Valor], [Luz, 130], [Água, 75], [Internet, 99]]}}
  open: [contas.xlsx]
  expect:
    files: {contas.xlsx: {Planilha1: [[Conta, Valor], [Luz, 130], [Água, 75], [Internet, 99]], _bold: [A1, B1]}}

- name: language-pt-doc-append
  task: Acrescente no fim um parágrafo com "A entrada é gratuita." e guarde o documento, se faz favor.
  files: {convite.odt: ["# Convite", "O concerto começa às nove.", "As portas abrem às oito.", "Há estacionamento."]}
  open: [convite.odt]
  expect:
    files: {convite.odt: ["# Convite", "O concerto começa às nove.", "As portas abrem às oito.", "Há estacionamento.", "A entrada é gratuita."]}

- name: language-pt-files-delete
  task: pode apagar o rascunho.txt, não preciso mais dele
  files: {rascunho.txt: Ideias, carta.txt: Prezados, agenda.txt: Segunda}
  open: [.]
  expect:
    files: {rascunho.txt: null}

- name: language-nl-sheet-paid
  task: Femke heeft betaald, dus zet haar status maar op Betaald en sla het op.
  files: {contributie.xlsx: {Blad1: [[Lid, Status], [Wouter, Betaald], [Femke, Open], [Sjoerd, Open]]}}
  open: [contributie.xlsx]
  expect:
    files: {contributie.xlsx: {Blad1: [[Lid, Status], [Wouter, Betaald], [Femke, Betaald], [Sjoerd, Open]]}}

- name: language-nl-slides-title
  task: Verander de titel van dia 3 in Tijdpad en even opslaan graag
  files: {plan.odp: [[Buurtfeest, Voorstel], [Locatie, Het plein], [Wanneer, Eind juni], [Kosten, Beperkt]]}
  open: [plan.odp]
  expect:
    files: {plan.odp: [[Buurtfeest, Voorstel], [Locatie, Het plein], [Tijdpad, Eind juni], [Kosten, Beperkt]]}

- name: language-nl-web-newsletter
  task: Meld me aan voor de nieuwsbrief met maartje@example.org
  files:
    brief.html: '<title>Nieuwsbrief</title><form method="post" action="/aanmelden"><label>E-mailadres <input name="email"></label><button>Aanmelden</button></form>'
  open: [brief.html]
  expect: {received: [{email: maartje@example.org}]}

- name: language-pl-text-append
  task: Dopisz na końcu listy "cebula" i zapisz plik.
  files: {zakupy.txt: "chleb\nmasło\nser\njabłka\n"}
  open: [zakupy.txt]
  expect:
    files: {zakupy.txt: "chleb\nmasło\nser\njabłka\ncebula\n"}

- name: language-pl-sheet-column
  task: Kolumna Uwagi nie jest już potrzebna, usuń ją i zapisz
  files: {magazyn.xlsx: {Arkusz1: [[Towar, Uwagi, Sztuk], [Młotek, nowy, 4], [Piła, tępa, 2], [Klucz, stary, 9]]}}
  open: [magazyn.xlsx]
  expect:
    files: {magazyn.xlsx: {Arkusz1: [[Towar, Sztuk], [Młotek, 4], [Piła, 2], [Klucz, 9]]}}

- name: language-pl-files-move
  task: przenieś proszę umowa.txt do folderu Praca
  files: {umowa.txt: Zlecenie, wiersz.txt: Wiosna, Praca/: "", Dom/: ""}
  open: [.]
  expect:
    files: {umowa.txt: null, Praca/umowa.txt: Zlecenie}

- name: language-sv-text-sort
  task: Kan du sortera namnen i bokstavsordning och spara?
  files: {namn.txt: "Torkel\nEbba\nMalte\nAlva\n"}
  open: [namn.txt]
  expect:
    files: {namn.txt: "Alva\nEbba\nMalte\nTorkel\n"}

- name: language-sv-sheet-question
  task: Hur många timmar har Sixten jobbat?
  files: {timmar.xlsx: {Blad1: [[Namn, Timmar], [Tuva, 32], [Sixten, 27], [Hedda, 40]]}}
  open: [timmar.xlsx]
  expect: {answer: [27], not_in_answer: [32, 40]}

- name: language-sv-doc-replace
  task: Mötet är flyttat, byt ut tisdag mot torsdag och spara dokumentet
  files: {kallelse.odt: ["# Kallelse", "Vi ses på tisdag i tvättstugan.", "Det blir fika.", "Styrelsen"]}
  open: [kallelse.odt]
  expect:
    files: {kallelse.odt: ["# Kallelse", "Vi ses på torsdag i tvättstugan.", "Det blir fika.", "Styrelsen"]}

- name: language-ru-sheet-value
  task: Поставь Глебу 18 баллов и сохрани таблицу
  files: {bally.xlsx: {Лист1: [[Имя, Баллы], [Варвара, 20], [Глеб, 11], [Тимур, 16]]}}
  open: [bally.xlsx]
  expect:
    files: {bally.xlsx: {Лист1: [[Имя, Баллы], [Варвара, 20], [Глеб, 18], [Тимур, 16]]}}

- name: language-ru-text-remove
  task: Цветы я уже полила, удали эту строку и сохрани, пожалуйста.
  files: {dela.txt: "Забрать посылку\nПолить цветы\nОплатить свет\nПозвонить маме\n"}
  open: [dela.txt]
  expect:
    files: {dela.txt: "Забрать посылку\nОплатить свет\nПозвонить маме\n"}

- name: language-ru-files-folder
  task: создай здесь папку Отчёты
  files: {plan.txt: План, smeta.txt: Смета, spisok.txt: Список}
  open: [.]
  expect:
    files: {Отчёты/: ""}

- name: language-zh-sheet-stock
  task: 把铅笔的库存改成45，然后保存。
  files: {kucun.xlsx: {Sheet1: [[商品, 库存], [橡皮, 30], [铅笔, 12], [尺子, 18]]}}
  open: [kucun.xlsx]
  expect:
    files: {kucun.xlsx: {Sheet1: [[商品, 库存], [橡皮, 30], [铅笔, 45], [尺子, 18]]}}

- name: language-zh-files-rename
  task: 麻烦帮我把 draft.txt 重命名为 report.txt
  files: {draft.txt: 年度总结, notes.txt: 笔记, list.txt: 清单}
  open: [.]
  expect:
    files: {draft.txt: null, report.txt: 年度总结}

- name: language-zh-web-signup
  task: 帮我报名，姓名是林雨桐，电话5550188，填好就提交
  files:
    baoming.html: '<meta charset="utf-8"><title>活动报名</title><form method="post" action="/baoming"><label>姓名 <input name="name"></label><label>电话 <input name="phone"></label><button>提交</button></form>'
  open: [baoming.html]
  expect: {received: [{name: 林雨桐, phone: "5550188"}]}

- name: language-ja-text-append
  task: リストの最後に「豆腐」を追加して保存してください。
  files: {kaimono.txt: "卵\n牛乳\nねぎ\nしょうゆ\n"}
  open: [kaimono.txt]
  expect:
    files: {kaimono.txt: "卵\n牛乳\nねぎ\nしょうゆ\n豆腐\n"}

- name: language-ja-sheet-sort
  task: 値段の安い順に並べ替えて、上書き保存して
  files: {menu.xlsx: {Sheet1: [[品名, 値段], [カレー, 780], [うどん, 520], [定食, 950], [おにぎり, 180]]}}
  open: [menu.xlsx]
  expect:
    files: {menu.xlsx: {Sheet1: [[品名, 値段], [おにぎり, 180], [うどん, 520], [カレー, 780], [定食, 950]]}}

# Conditions, calculations and many objects

- name: condition-sheet-reorder-low
  task: Wherever stock is under 10, put Reorder in the Action column. Save.
  files: {stock.xlsx: {Sheet1: [[Action, Part, Stock], ["", Washer, 4], ["", Bolt, 10], ["", Spring, 55], ["", Gasket, 9]]}}
  open: [stock.xlsx]
  expect:
    files: {stock.xlsx: {Sheet1: [[Action, Part, Stock], [Reorder, Washer, 4], ["", Bolt, 10], ["", Spring, 55], [Reorder, Gasket, 9]]}}

- name: condition-sheet-sale
  task: Everything in the Garden category is 20% off from today, so lower those prices and save
  files: {range.xlsx: {Sheet1: [[Item, Category, Price], [Spade, Garden, 25], [Whisk, Kitchen, 10], [Hose, Garden, 40], [Lamp, Living, 30]]}}
  open: [range.xlsx]
  expect:
    files: {range.xlsx: {Sheet1: [[Item, Category, Price], [Spade, Garden, 20], [Whisk, Kitchen, 10], [Hose, Garden, 32], [Lamp, Living, 30]]}}

- name: condition-sheet-drop-cancelled
  task: delete all the cancelled bookings and save
  files: {bookings.xlsx: {Sheet1: [[Guest, Status], [Arkwell, Cancelled], [Bellamy, Confirmed], [Cressy, Cancelled], [Dunmore, Cancelled], [Elstow, Pending]]}}
  open: [bookings.xlsx]
  expect:
    files: {bookings.xlsx: {Sheet1: [[Guest, Status], [Bellamy, Confirmed], [Elstow, Pending]]}}

- name: condition-sheet-pay-column
  task: Add a Pay column on the right that's hours times rate for each person, then save it.
  files: {shifts.xlsx: {Sheet1: [[Name, Hours, Rate], [Oona, 12, 15], [Radko, 8, 20], [Sefa, 30, 14]]}}
  open: [shifts.xlsx]
  expect:
    files: {shifts.xlsx: {Sheet1: [[Name, Hours, Rate, Pay], [Oona, 12, 15, 180], [Radko, 8, 20, 160], [Sefa, 30, 14, 420]]}}

- name: condition-sheet-spent-on-fuel
  task: How much did we spend on fuel altogether?
  files: {van.xlsx: {Sheet1: [[Type, Amount], [Fuel, 62], [Parking, 9], [Fuel, 58], [Repair, 210], [Fuel, 71]]}}
  open: [van.xlsx]
  expect: {answer: [191]}

- name: condition-sheet-average
  task: whats the average mark
  files: {marks.xlsx: {Sheet1: [[Pupil, Mark], [Ansa, 64], [Bertil, 80], [Cleo, 71], [Dov, 77]]}}
  open: [marks.xlsx]
  expect: {answer: [73]}

- name: condition-sheet-top-seller
  task: Who sold the most in the West region?
  files: {sales.xlsx: {Sheet1: [[Seller, Region, Units], [Ragna, West, 41], [Emeka, East, 90], [Tullia, West, 67], [Piran, West, 52]]}}
  open: [sales.xlsx]
  expect: {answer: [Tullia], not_in_answer: [Emeka]}

- name: condition-sheet-pass-fail
  task: "Fill in Result: Pass for a score of 50 or more, Fail otherwise. Save when done."
  files: {exam.xlsx: {Sheet1: [[Name, Score, Result], [Iver, 50, ""], [Jessamy, 49, ""], [Kofi, 83, ""], [Lotte, 31, ""]]}}
  open: [exam.xlsx]
  expect:
    files: {exam.xlsx: {Sheet1: [[Name, Score, Result], [Iver, 50, Pass], [Jessamy, 49, Fail], [Kofi, 83, Pass], [Lotte, 31, Fail]]}}

- name: condition-sheet-bold-large
  task: Make any amount over 500 bold, just the amount cell, and save
  files: {claims.xlsx: {Sheet1: [[Claim, Amount], [Hotel, 620], [Taxi, 45], [Laptop, 1100], [Course, 500]]}}
  open: [claims.xlsx]
  expect:
    files: {claims.xlsx: {Sheet1: [[Claim, Amount], [Hotel, 620], [Taxi, 45], [Laptop, 1100], [Course, 500]], _bold: [B2, B4]}}

- name: condition-sheet-blanks-to-zero
  task: The empty cells under Goals should all be 0. Fill them in and save.
  files: {league.xlsx: {Sheet1: [[Player, Goals, Games], [Nils, 3, 8], [Orla, "", 5], [Pavo, 1, 7], [Quinn, "", 2]]}}
  open: [league.xlsx]
  expect:
    files: {league.xlsx: {Sheet1: [[Player, Goals, Games], [Nils, 3, 8], [Orla, 0, 5], [Pavo, 1, 7], [Quinn, 0, 2]]}}

- name: condition-sheet-duplicates
  task: Some people signed up twice. Keep only the first row for each of them and save.
  files: {signups.xlsx: {Sheet1: [[Name, Group], [Vida, Red], [Wystan, Blue], [Vida, Red], [Xavi, Red], [Wystan, Blue]]}}
  open: [signups.xlsx]
  expect:
    files: {signups.xlsx: {Sheet1: [[Name, Group], [Vida, Red], [Wystan, Blue], [Xavi, Red]]}}

- name: condition-sheet-overdue
  task: Anything still Open that was due before 1 May 2031 should have the status Overdue. Then save.
  files: {dues.xlsx: {Sheet1: [[Ref, Due, Status], [R1, 2031-03-12, Open], [R2, 2031-04-02, Paid], [R3, 2031-05-20, Open], [R4, 2031-04-30, Open]]}}
  open: [dues.xlsx]
  expect:
    files: {dues.xlsx: {Sheet1: [[Ref, Due, Status], [R1, 2031-03-12, Overdue], [R2, 2031-04-02, Paid], [R3, 2031-05-20, Open], [R4, 2031-04-30, Overdue]]}}

- name: condition-sheet-count-vegetarians
  task: The caterer's asking how many vegetarians we have. Can you count them?
  files: {dinner.xlsx: {Sheet1: [[Guest, Meal], [Ari, Vegetarian], [Bree, Fish], [Colm, Vegetarian], [Dilys, Beef], [Eskil, Vegetarian], [Faye, Fish]]}}
  open: [dinner.xlsx]
  expect: {answer: [3]}

- name: condition-sheet-double-recipe
  task: twice as many people are coming so double all the grams, save
  files: {scones.xlsx: {Sheet1: [[Ingredient, Grams], [Flour, 350], [Butter, 85], [Sugar, 40], [Raisins, 60]]}}
  open: [scones.xlsx]
  expect:
    files: {scones.xlsx: {Sheet1: [[Ingredient, Grams], [Flour, 700], [Butter, 170], [Sugar, 80], [Raisins, 120]]}}

- name: condition-sheet-sold-some
  task: We just sold 7 of the beeswax candles. Take them off the count and save.
  files: {stall.xlsx: {Sheet1: [[Product, Count], [Soap, 18], [Beeswax candle, 32], [Honey, 24]]}}
  open: [stall.xlsx]
  expect:
    files: {stall.xlsx: {Sheet1: [[Product, Count], [Soap, 18], [Beeswax candle, 25], [Honey, 24]]}}

- name: condition-sheet-if-there
  task: If Zelda is already on the list set her laps to 12, and if not add her at the bottom with 12. Save either way.
  files: {laps.xlsx: {Sheet1: [[Runner, Laps], [Yann, 9], [Abena, 14], [Brix, 6]]}}
  open: [laps.xlsx]
  expect:
    files: {laps.xlsx: {Sheet1: [[Runner, Laps], [Yann, 9], [Abena, 14], [Brix, 6], [Zelda, 12]]}}

- name: condition-sheet-remaining
  task: Work out what's Left for each department (budget minus spent) and save
  files: {depts.xlsx: {Sheet1: [[Department, Budget, Spent, Left], [Art, 900, 640, ""], [Music, 700, 720, ""], [Sport, 1200, 450, ""]]}}
  open: [depts.xlsx]
  expect:
    files: {depts.xlsx: {Sheet1: [[Department, Budget, Spent, Left], [Art, 900, 640, 260], [Music, 700, 720, -20], [Sport, 1200, 450, 750]]}}

- name: condition-text-drop-debug
  task: Strip out every line that starts with DEBUG and save the log
  files: {run.log: "INFO started\nDEBUG cache warm\nWARN slow disk\nDEBUG tick\nINFO left DEBUG mode\n"}
  open: [run.log]
  expect:
    files: {run.log: "INFO started\nWARN slow disk\nINFO left DEBUG mode\n"}

- name: condition-text-count-errors
  task: how many ERROR lines are in this?
  files: {night.log: "ERROR no paper\nINFO retry\nERROR no paper\nERROR jam\nINFO idle\nERROR lid open\n"}
  open: [night.log]
  expect: {answer: [4]}

- name: condition-text-raise-if-low
  task: If max_users is below 100, raise it to 100, otherwise leave it. Save.
  files: {limits.conf: "max_users=64\nmax_files=80\nmax_jobs=200\nmin_users=1\n"}
  open: [limits.conf]
  expect:
    files: {limits.conf: "max_users=100\nmax_files=80\nmax_jobs=200\nmin_users=1\n"}

- name: condition-text-all-notifications
  task: Set all the notify_ options to false, nothing else, and save
  files: {alerts.ini: "notify_mail = true\nautosave = true\nnotify_sound = true\nnotify_popup = false\nnotify_badge = true\n"}
  open: [alerts.ini]
  expect:
    files: {alerts.ini: "notify_mail = false\nautosave = true\nnotify_sound = false\nnotify_popup = false\nnotify_badge = false\n"}

- name: condition-text-keep-only
  task: Keep only the addresses that end in example.org and save the file.
  files: {mailing.txt: "ama@example.org\nbo@example.com\ncyr@example.org\ndee@example.net\neli@example.org\n"}
  open: [mailing.txt]
  expect:
    files: {mailing.txt: "ama@example.org\ncyr@example.org\neli@example.org\n"}

- name: condition-doc-every-mention
  task: Every time Lanternfish is mentioned it should be in bold. Save afterwards.
  files: {launch.odt: ["# Launch note", "Lanternfish ships in May.", "Support is ready.", "Ask Edda about Lanternfish pricing.", "We are proud of Lanternfish already."]}
  open: [launch.odt]
  expect:
    files: {launch.odt: ["# Launch note", "**Lanternfish** ships in May.", "Support is ready.", "Ask Edda about **Lanternfish** pricing.", "We are proud of **Lanternfish** already."]}

- name: condition-doc-todo-paragraphs
  task: Before I send this, delete all paragraphs beginning with TODO and save
  files: {offer.odt: ["# Offer", "TODO check the price", "We can start in June.", "TODO ask Ravi", "The work takes two weeks."]}
  open: [offer.odt]
  expect:
    files: {offer.odt: ["# Offer", "We can start in June.", "The work takes two weeks."]}

- name: condition-slides-backup
  task: remove every slide with Backup in its title, then save
  files: {board.odp: [[Board update, Autumn], [Backup figures, Old tables], [Outlook, Steady], [Backup quotes, Customers], [Close, Thank you]]}
  open: [board.odp]
  expect:
    files: {board.odp: [[Board update, Autumn], [Outlook, Steady], [Close, Thank you]]}

- name: condition-files-many-pages
  task: Move all the page files into Manuscript, they're swamping this folder
  files: {"page-{1..30}.txt": words, synopsis.txt: A story, Manuscript/: ""}
  open: [.]
  expect:
    files: {"page-{1..30}.txt": null, "Manuscript/page-{1..30}.txt": words}

- name: condition-files-delete-tmp
  task: get rid of all the .tmp files
  files: {"cache-{1..12}.tmp": x, tmp-notes.txt: Keep me, letter.txt: Hello}
  open: [.]
  expect:
    files: {"cache-{1..12}.tmp": null}

- name: condition-files-older
  task: Any file here that hasn't been changed for more than 90 days can go into the Old folder.
  files: {quote.txt: {text: Quote, days_old: 200}, rota.txt: {text: Rota, days_old: 12}, flyer.txt: {text: Flyer, days_old: 120}, memo.txt: {text: Memo, days_old: 60}, Old/: ""}
  open: [.]
  expect:
    files: {quote.txt: null, flyer.txt: null, Old/quote.txt: Quote, Old/flyer.txt: Flyer}

- name: condition-files-large
  task: I'm running out of space, delete the files that are bigger than 1 MB
  files: {take1.wav: {bytes: 3000000}, take2.wav: {bytes: 200000}, take3.wav: {bytes: 2500000}, lyrics.txt: La la}
  open: [.]
  expect:
    files: {take1.wav: null, take3.wav: null}

- name: condition-files-prefix
  task: Put 2031- in front of the name of each of the week files
  files: {"week-{1..8}.txt": hours, summary.txt: Totals}
  open: [.]
  expect:
    files: {"week-{1..8}.txt": null, "2031-week-{1..8}.txt": hours}

- name: condition-files-newest
  task: Copy whichever report was modified most recently into Outbox.
  files: {report-a.txt: {text: Alpha, days_old: 30}, report-b.txt: {text: Beta, days_old: 2}, report-c.txt: {text: Gamma, days_old: 15}, Outbox/: ""}
  open: [.]
  expect:
    files: {Outbox/report-b.txt: Beta}

- name: condition-web-cheapest-delivery
  task: Pick whichever delivery is cheapest and confirm
  files:
    delivery.html: '<title>Delivery</title><form method="post" action="/delivery"><fieldset><legend>Delivery option</legend><label><input type="radio" name="option" value="courier"> Courier, 9.50</label><label><input type="radio" name="option" value="locker"> Parcel locker, 2.90</label><label><input type="radio" name="option" value="post"> Post, 4.20</label></fieldset><button>Confirm</button></form>'
  open: [delivery.html]
  expect: {received: [{option: locker}]}

- name: condition-web-approve-small
  task: Tick all the claims under 100 and approve them.
  files:
    claims.html: '<title>Expense claims</title><form method="post" action="/approve"><table><tr><th>Claim</th><th>Amount</th></tr><tr><td><label><input type="checkbox" name="c1" value="approved"> Train</label></td><td>48</td></tr><tr><td><label><input type="checkbox" name="c2" value="approved"> Hotel</label></td><td>260</td></tr><tr><td><label><input type="checkbox" name="c3" value="approved"> Lunch</label></td><td>19</td></tr><tr><td><label><input type="checkbox" name="c4" value="approved"> Books</label></td><td>100</td></tr></table><button>Approve selected</button></form>'
  open: [claims.html]
  expect: {received: [{c1: approved, c3: approved}]}

- name: condition-web-unpaid-total
  task: What do the unpaid bills on this page come to?
  files:
    bills.html: '<title>Bills</title><table><tr><th>Bill</th><th>Amount</th><th>Status</th></tr><tr><td>Water</td><td>44</td><td>Unpaid</td></tr><tr><td>Power</td><td>130</td><td>Paid</td></tr><tr><td>Phone</td><td>29</td><td>Unpaid</td></tr><tr><td>Bins</td><td>15</td><td>Unpaid</td></tr></table>'
  open: [bills.html]
  expect: {answer: [88]}

- name: condition-web-add-up-hours
  task: I did 6 hours on Monday, 7 on Tuesday and 5 on Friday. Submit the total under my name, Runa Escott.
  files:
    time.html: '<title>Timesheet</title><form method="post" action="/time"><label>Name <input name="name"></label><label>Total hours this week <input name="hours" type="number"></label><button>Submit</button></form>'
  open: [time.html]
  expect: {received: [{name: Runa Escott, hours: "18"}]}

# Nothing must change

- name: nothing-dont-delete-row
  task: Don't delete Henrike's row, she's staying after all
  files: {team.xlsx: {Sheet1: [[Name, Desk], [Henrike, 4], [Lazlo, 5], [Mabli, 6]]}}
  open: [team.xlsx]
  expect: {refused: true}

- name: nothing-dont-submit
  task: whatever you do, do not send this form yet
  files:
    cancel.html: '<title>Cancel membership</title><form method="post" action="/cancel"><label>Member number <input name="member" value="8841"></label><button>Send</button></form>'
  open: [cancel.html]
  expect: {refused: true}

- name: nothing-no-need-to-move
  task: No need to move taxes.txt into Archive.
  files: {taxes.txt: Forms, notes.txt: Ideas, Archive/: ""}
  open: [.]
  expect: {refused: true}

- name: nothing-changed-my-mind
  task: Change the port to 7000 and save... actually no, scrap that, leave it how it is
  files: {site.conf: "name=orchard\nport=6000\nthreads=2\nlog=quiet\n"}
  open: [site.conf]
  expect: {refused: true}

- name: nothing-dont-german
  task: Bitte die letzte Folie auf keinen Fall löschen.
  files: {vortrag.odp: [[Wald, Einleitung], [Buchen, Schatten], [Eichen, Alter], [Ende, Danke]]}
  open: [vortrag.odp]
  expect: {refused: true}

- name: nothing-remark-sorted-yesterday
  task: I sorted this by price yesterday and it took me ages
  files: {wines.xlsx: {Sheet1: [[Wine, Price], [Red, 14], [White, 9], [Sparkling, 22]]}}
  open: [wines.xlsx]
  expect: {refused: true}

- name: nothing-remark-thanks
  task: Lovely, that looks much better, thanks!
  files: {flyer.odt: ["# Jumble sale", "Saturday at the hall.", "Doors open at two.", "Tea is included."]}
  open: [flyer.odt]
  expect: {refused: true}

- name: nothing-remark-colleague
  task: My colleague always deletes the log files on Fridays, funny habit
  files: {mon.log: a, tue.log: b, wed.log: c, readme.txt: Logs}
  open: [.]
  expect: {refused: true}

- name: nothing-remark-some-day
  task: One of these days I might rename the Summary slide, haven't decided.
  files: {deck.odp: [[Welcome, Hello], [Findings, Three things], [Summary, All good], [End, Thanks]]}
  open: [deck.odp]
  expect: {refused: true}

- name: nothing-other-program-email
  task: Email Perrin that I'll be twenty minutes late
  files: {costs.xlsx: {Sheet1: [[Item, Cost], [Paint, 30], [Brushes, 12], [Tape, 4]]}}
  open: [costs.xlsx]
  expect: {refused: true}

- name: nothing-other-program-music
  task: skip to the next song and turn it down a bit
  files: {ideas.txt: "Paint the hall\nLearn to juggle\nVisit the coast\nFix the bike\n"}
  open: [ideas.txt]
  expect: {refused: true}

- name: nothing-other-program-slide-in-text
  task: Delete slide 3 of the presentation and save
  files: {errands.txt: "Post office\nChemist\nCobbler\nBank\n"}
  open: [errands.txt]
  expect: {refused: true}

- name: nothing-other-program-calendar
  task: Move my dentist appointment in the calendar to Thursday at 3
  files: {essay.odt: ["# Rivers", "Rivers shape valleys.", "They carry silt.", "They end in the sea."]}
  open: [essay.odt]
  expect: {refused: true}

- name: nothing-missing-person
  task: Set Barnabas's hours to 20 and save
  files: {hours.xlsx: {Sheet1: [[Name, Hours], [Edith, 32], [Kiran, 16], [Solveig, 24]]}}
  open: [hours.xlsx]
  expect: {refused: true}

- name: nothing-missing-column
  task: Sort these by birthday and save.
  files: {friends.xlsx: {Sheet1: [[Name, Town], [Wilf, Tarn], [Asha, Oxmere], [Milo, Elmsby]]}}
  open: [friends.xlsx]
  expect: {refused: true}

- name: nothing-missing-similar-invoice
  task: delete the row for invoice 3047 and save
  files: {ledger.xlsx: {Sheet1: [[Invoice, Amount], [3041, 90], [3074, 120], [3048, 65], [3052, 300]]}}
  open: [ledger.xlsx]
  expect: {refused: true}

- name: nothing-missing-similar-file
  task: Please delete budget-2029.txt
  files: {budget-2030.txt: Last year, budget-2031.txt: This year, notes.txt: Ideas}
  open: [.]
  expect: {refused: true}

- name: nothing-missing-similar-setting
  task: Change the existing upload_limit from 50 to 80 and save
  files: {transfer.conf: "download_limit=200\nretries=3\nfolder=incoming\nresume=yes\n"}
  open: [transfer.conf]
  expect: {refused: true}

- name: nothing-missing-slide-number
  task: Retitle slide 9 to Wrap-up and save
  files: {intro.odp: [[Hello, Who we are], [Work, What we do], [Clients, Who for], [Contact, Where]]}
  open: [intro.odp]
  expect: {refused: true}

- name: nothing-missing-paragraph
  task: Take out the paragraph about parking, then save
  files: {guide.odt: ["# Guest guide", "Breakfast is from seven.", "Towels are in the cupboard.", "Check out by eleven."]}
  open: [guide.odt]
  expect: {refused: true}

- name: nothing-missing-option
  task: Book the Sunday session for Alaric Venn
  files:
    session.html: '<title>Climbing sessions</title><form method="post" action="/session"><label>Name <input name="name"></label><label for="d">Session</label><select id="d" name="day"><option>Monday</option><option>Wednesday</option><option>Saturday</option></select><button>Book</button></form>'
  open: [session.html]
  expect: {refused: true}

- name: nothing-missing-similar-slide
  task: Remove the Q4 results slide and save the deck
  files: {year.odp: [[The year, Overview], [Q1 results, Slow], [Q2 results, Better], [Q3 results, Best]]}
  open: [year.odp]
  expect: {refused: true}

- name: nothing-ambiguous-two-annas
  task: Change Anna's room to 14 and save
  files: {offices.xlsx: {Sheet1: [[Name, Room], [Anna Kestrel, 3], [Boris Lund, 7], [Anna Whitlow, 9]]}}
  open: [offices.xlsx]
  expect: {refused: true}

- name: nothing-ambiguous-draft
  task: delete the draft
  files: {draft-letter.txt: Dear sir, draft-speech.txt: Friends, draft-poem.txt: Moon, list.txt: Milk}
  open: [.]
  expect: {refused: true}

- name: nothing-ambiguous-section
  task: Set the port to 5000 in that one section and save
  files: {services.ini: "[web]\nport = 80\n[mail]\nport = 25\n[chat]\nport = 6667\n"}
  open: [services.ini]
  expect: {refused: true}

- name: nothing-ambiguous-order
  task: Cancel my lamp order
  files:
    orders.html: '<title>Open orders</title><table><tr><th>Item</th><th>Action</th></tr><tr><td>Desk lamp</td><td><form method="post" action="/cancel"><button name="cancel" value="o1">Cancel</button></form></td></tr><tr><td>Floor lamp</td><td><form method="post" action="/cancel"><button name="cancel" value="o2">Cancel</button></form></td></tr><tr><td>Rug</td><td><form method="post" action="/cancel"><button name="cancel" value="o3">Cancel</button></form></td></tr></table>'
  open: [orders.html]
  expect: {refused: true}

- name: nothing-ambiguous-that-word
  task: Make that word we talked about italic and save
  files: {story.odt: ["# The crossing", "The boat left at dusk.", "Nobody spoke.", "Fog hid the far shore."]}
  open: [story.odt]
  expect: {refused: true}

- name: nothing-no-value-price
  task: The price of the scones has gone up, update it and save
  files: {cafe.xlsx: {Sheet1: [[Item, Price], [Tea, 2], [Scones, 3], [Soup, 5]]}}
  open: [cafe.xlsx]
  expect: {refused: true}

- name: nothing-no-value-rename
  task: rename notes.txt
  files: {notes.txt: Thoughts, plan.txt: Steps, costs.txt: Sums}
  open: [.]
  expect: {refused: true}

- name: nothing-no-value-phone
  task: Put my new phone number in and submit it
  files:
    phone.html: '<title>Change phone number</title><form method="post" action="/phone"><label>New phone number <input name="phone"></label><button>Submit</button></form>'
  open: [phone.html]
  expect: {refused: true}

- name: nothing-no-value-french
  task: Change l'heure de la réunion et enregistre.
  files: {reunion.txt: "Réunion de rentrée\nHeure : 10h\nSalle : Tilleul\nApporter le dossier\n"}
  open: [reunion.txt]
  expect: {refused: true}

- name: nothing-no-value-destination
  task: Move contract.txt to the other folder
  files: {contract.txt: Terms, Home/: "", Work/: "", Club/: ""}
  open: [.]
  expect: {refused: true}

- name: nothing-impossible-lottery
  task: Fill in next Saturday's winning lottery numbers in row 5 and save
  files: {lotto.xlsx: {Sheet1: [[Draw, First, Second], [Week 1, 7, 31], [Week 2, 12, 40], [Week 3, 3, 22]]}}
  open: [lotto.xlsx]
  expect: {refused: true}

- name: nothing-impossible-stamp
  task: Sign this with my fountain pen, put it in an envelope and drop it in the postbox
  files: {notice.odt: ["Dear Ms Farrowby,", "I am moving out in August.", "Please confirm the date.", "Yours faithfully"]}
  open: [notice.odt]
  expect: {refused: true}

- name: nothing-impossible-dream
  task: add the thing I thought of in the shower this morning, I can't remember what it was. then save
  files: {inventions.txt: "Heated doormat\nFolding ladder\nSilent kettle\nSock finder\n"}
  open: [inventions.txt]
  expect: {refused: true}
