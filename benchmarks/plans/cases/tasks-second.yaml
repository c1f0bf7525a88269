# Model-written from FORMAT.md alone. Tasks without plans, for a general model.
# The 11 cases marked "condition" or "loop" need one; the other 9 do not.

# Spreadsheet

- name: flag-stock-to-reorder  # condition
  task: >-
    Can you fill in the Action column for me? If what's on hand is below the minimum put Reorder,
    otherwise put OK. Save when you're done.
  files:
    supplies.xlsx:
      Stock: [[Item, On hand, Minimum, Action], [Copy paper, 8, 10, ""], [Staples, 25, 5, ""], [Toner, 2, 2, ""],
              [Envelopes, 90, 100, ""], [Markers, 0, 6, ""], [Binders, 14, 12, ""], [Tape, 9, 10, ""]]
  open: [supplies.xlsx]
  expect:
    files:
      supplies.xlsx:
        Stock: [[Item, On hand, Minimum, Action], [Copy paper, 8, 10, Reorder], [Staples, 25, 5, OK], [Toner, 2, 2, OK],
                [Envelopes, 90, 100, Reorder], [Markers, 0, 6, Reorder], [Binders, 14, 12, OK], [Tape, 9, 10, Reorder]]

- name: drop-cancelled-bookings  # condition
  task: get rid of the cancelled bookings pls - the whole row, no gaps left, rest in the same order - and save
  files:
    room-bookings.xlsx:
      Bookings: [[Ref, Who, Room, Status], [B101, Marisol, Cedar, Confirmed], [B102, Tobin, Birch, Cancelled],
                 [B103, Yara, Cedar, Cancelled], [B104, Odell, Maple, Pending], [B105, Tobin, Maple, Confirmed],
                 [B106, Petra, Birch, Confirmed], [B107, Lucan, Cedar, Cancelled]]
  open: [room-bookings.xlsx]
  expect:
    files:
      room-bookings.xlsx:
        Bookings: [[Ref, Who, Room, Status], [B101, Marisol, Cedar, Confirmed], [B104, Odell, Maple, Pending],
                   [B105, Tobin, Maple, Confirmed], [B106, Petra, Birch, Confirmed]]

- name: how-much-quillmere-owes  # condition
  task: Quillmere are on the phone. How much do they still owe us altogether, on their unpaid invoices? Just tell me, don't touch the sheet.
  files:
    receivables.xlsx:
      Invoices: [[Invoice, Customer, Amount, Status], [R301, Quillmere, 240, Unpaid], [R302, Dunvarrow, 515, Unpaid],
                 [R303, Quillmere, 380, Paid], [R304, Fennwick Tiles, 95, Paid], [R305, Quillmere, 175, Unpaid],
                 [R306, Dunvarrow, 260, Paid], [R307, Quillmere, 322, Unpaid], [R308, Fennwick Tiles, 410, Unpaid]]
  open: [receivables.xlsx]
  expect:
    answer: [737]

- name: total-the-trip-costs
  task: >-
    Stick a total right under the last expense, with the word Total in column A and the sum in the Cost column.
    Make just those two cells bold, then save.
  files:
    trip-costs.xlsx:
      Costs: [[Expense, Cost], [Train, 86.5], [Hotel, 248], [Taxi, 19.25], [Meals, 63.75], [Parking, 12]]
  open: [trip-costs.xlsx]
  expect:
    files:
      trip-costs.xlsx:
        Costs: [[Expense, Cost], [Train, 86.5], [Hotel, 248], [Taxi, 19.25], [Meals, 63.75], [Parking, 12], [Total, 429.5]]
        _bold: [A7, B7]

- name: best-sellers-on-top
  task: I'd like this list sorted by units sold, biggest first (headings stay at the top, obviously). Save it after.
  files:
    spring-sales.xlsx:
      Sales: [[Rep, Region, Units sold], [Ines, North, 74], [Corwin, East, 132], [Malia, South, 9], [Dario, West, 208],
              [Wren, North, 96], [Hollis, East, 115]]
  open: [spring-sales.xlsx]
  expect:
    files:
      spring-sales.xlsx:
        Sales: [[Rep, Region, Units sold], [Dario, West, 208], [Corwin, East, 132], [Hollis, East, 115], [Wren, North, 96],
                [Ines, North, 74], [Malia, South, 9]]

- name: price-orders-from-other-tab  # loop
  task: >-
    For each order, look the item up on the Prices tab and work out the Charge, which is quantity times price.
    Orders of 10 or more units get 10% off. Then save, thanks!
  files:
    print-orders.xlsx:
      Orders: [[Customer, Item, Quantity, Charge], [Brindlow, Poster, 4, ""], [Tarnwick, Banner, 10, ""],
               [Ossery, Sign, 9, ""], [Velmora, Poster, 25, ""], [Kestrane, Banner, 2, ""]]
      Prices: [[Item, Price], [Banner, 45], [Flag, 30], [Poster, 12], [Sign, 20]]
  open: [print-orders.xlsx]
  expect:
    files:
      print-orders.xlsx:
        Orders: [[Customer, Item, Quantity, Charge], [Brindlow, Poster, 4, 48], [Tarnwick, Banner, 10, 405],
                 [Ossery, Sign, 9, 180], [Velmora, Poster, 25, 270], [Kestrane, Banner, 2, 90]]
        Prices: [[Item, Price], [Banner, 45], [Flag, 30], [Poster, 12], [Sign, 20]]

# Plain text

- name: clear-finished-todos  # condition
  task: Tidy up my to-do list. Any line that starts with DONE can go completely, no blank lines left behind. Save it.
  files:
    todo.txt: |
      DONE book the van
      Ring Petra about the lease
      DONE order name badges
      DONE send the March figures
      Ask Odell if the audit is DONE
      Renew the parking permits
  open: [todo.txt]
  expect:
    files:
      todo.txt: |
        Ring Petra about the lease
        Ask Odell if the audit is DONE
        Renew the parking permits

- name: induction-has-moved-room
  task: We've lost the Cedar room, we're in Maple now. Swap Cedar for Maple all through this note and save.
  files:
    induction.txt: |
      Induction day, Cedar room
      Coffee is outside Cedar from 9.
      Lunch is in the Birch room.
      Back to Cedar at 2, and please leave Cedar tidy.
  open: [induction.txt]
  expect:
    files:
      induction.txt: |
        Induction day, Maple room
        Coffee is outside Maple from 9.
        Lunch is in the Birch room.
        Back to Maple at 2, and please leave Maple tidy.

- name: add-starter-to-phone-list
  task: New starter! Malia, on extension 247. Pop her in the phone list in her alphabetical spot, written like the others, and save.
  files:
    extensions.txt: |
      Corwin - ext 212
      Hollis - ext 230
      Lucan - ext 205
      Petra - ext 241
      Yara - ext 218
  open: [extensions.txt]
  expect:
    files:
      extensions.txt: |
        Corwin - ext 212
        Hollis - ext 230
        Lucan - ext 205
        Malia - ext 247
        Petra - ext 241
        Yara - ext 218

# Word processor

- name: bold-tobins-actions  # condition
  task: >-
    In the Actions part of these minutes, bold every bullet that's Tobin's to do (the whole line) so he can't miss them.
    Save afterwards.
  files:
    minutes.odt: ["# Facilities meeting", "Tobin chaired and Ines took notes.", "## Actions",
                  "- Tobin to get three quotes for the roof", "- Ines to update the seating plan",
                  "- Tobin to book the fire drill", "- Wren to send Tobin the floor plans",
                  "- Tobin to return the spare keys", "## Next meeting", "Same time in two weeks."]
  open: [minutes.odt]
  expect:
    files:
      minutes.odt: ["# Facilities meeting", "Tobin chaired and Ines took notes.", "## Actions",
                    "- **Tobin to get three quotes for the roof**", "- Ines to update the seating plan",
                    "- **Tobin to book the fire drill**", "- Wren to send Tobin the floor plans",
                    "- **Tobin to return the spare keys**", "## Next meeting", "Same time in two weeks."]

- name: fix-quote-and-make-pdf
  task: >-
    The quote should be good for 45 days, not 30. Fix that and save, and then I need a PDF of it
    in the same folder, called quote-final.pdf.
  files:
    quote.odt: ["# Quote for Dunvarrow", "Dear Marisol,", "We can supply 30 desks for 5400 in total.",
                "This quote is valid for 30 days.", "Best wishes, Dario"]
  open: [quote.odt]
  expect:
    files:
      quote.odt: ["# Quote for Dunvarrow", "Dear Marisol,", "We can supply 30 desks for 5400 in total.",
                  "This quote is valid for 45 days.", "Best wishes, Dario"]
      quote-final.pdf: {words: [Dunvarrow, Marisol, "45"]}

# Slides

- name: take-out-internal-slides  # condition
  task: This deck's going to the client, so delete any slide that has INTERNAL in its title and save it.
  files:
    pitch.odp: [[Proposal for Velmora, Prepared by Brindlow], [INTERNAL margins, Aim for 32 percent],
                [What we offer, Weekly deliveries, Help with internal mail], [Rival bids (INTERNAL), Ossery is cheaper],
                [INTERNAL risks, One van short], [Timeline, Start in May, Review in August]]
  open: [pitch.odp]
  expect:
    files:
      pitch.odp: [[Proposal for Velmora, Prepared by Brindlow], [What we offer, Weekly deliveries, Help with internal mail],
                  [Timeline, Start in May, Review in August]]

- name: add-next-steps-slide
  task: >-
    Squeeze in a new slide just before Questions. Title is "Next steps", with two bullets,
    "Sign the lease" and then "Book the movers". Save please.
  files:
    office-move.odp: [[Office move, Staff briefing], [Why we are moving, More desks, Closer to the station], [Questions, Ask Yara]]
  open: [office-move.odp]
  expect:
    files:
      office-move.odp: [[Office move, Staff briefing], [Why we are moving, More desks, Closer to the station],
                        [Next steps, Sign the lease, Book the movers], [Questions, Ask Yara]]

# File manager

- name: archive-stale-files  # condition
  task: Any loose file here in Documents that hasn't been changed in over 90 days, move it into Archive. Leave the newer stuff where it is.
  files:
    Archive/old-rota.txt: Old rota
    catering.txt: {text: Catering notes, days_old: 200}
    desk-plan.txt: {text: Desk plan, days_old: 12}
    lease-notes.txt: {text: Lease notes, days_old: 125}
    parking.txt: {text: Parking list, days_old: 60}
    visitors.txt: {text: Visitor log, days_old: 400}
  open: ["."]
  expect:
    files:
      catering.txt: null
      lease-notes.txt: null
      visitors.txt: null
      Archive/catering.txt: Catering notes
      Archive/lease-notes.txt: Lease notes
      Archive/visitors.txt: Visitor log

- name: take-draft-off-names  # loop
  task: These have all been signed off now. For each file whose name starts with "draft-", take that bit off and keep the rest of the name as is.
  files:
    draft-leave-policy.txt: Leave policy
    draft-travel-policy.txt: Travel policy
    draft-welcome.txt: Welcome letter
    overdraft-terms.txt: Overdraft terms
    safety.txt: Safety rules
  open: ["."]
  expect:
    files:
      draft-leave-policy.txt: null
      draft-travel-policy.txt: null
      draft-welcome.txt: null
      leave-policy.txt: Leave policy
      travel-policy.txt: Travel policy
      welcome.txt: Welcome letter

- name: start-new-client-folder
  task: We won Tarnwick! Make a folder called Tarnwick inside Clients and put a copy of checklist.txt in it, same name. The original stays put.
  files:
    checklist.txt: Contract, billing details, kickoff call
    prices.txt: Day rate 480
    Clients/Ossery/notes.txt: Renewal in June
  open: ["."]
  expect:
    files:
      Clients/Tarnwick/checklist.txt: Contract, billing details, kickoff call

# Web page

- name: book-visitor-parking
  task: Book a visitor parking space for Lucan from Kestrane, Thursday, and he'll need a charger. No notes needed.
  files:
    parking.html: |
      <!doctype html><title>Visitor parking</title><h1>Visitor parking</h1>
      <form method="post" action="/book">
      <p><label>Visitor name <input name="visitor"></label></p>
      <p><label>Company <input name="company"></label></p>
      <p><label>Day <select name="day"><option>Monday</option><option>Tuesday</option><option>Wednesday</option>
      <option>Thursday</option><option>Friday</option></select></label></p>
      <p><label><input type="checkbox" name="charger" value="needed"> Electric charger</label></p>
      <p><label><input type="checkbox" name="wide" value="needed"> Wide bay</label></p>
      <p><label>Notes <textarea name="notes"></textarea></label></p>
      <button>Book space</button></form>
  open: [parking.html]
  expect:
    received: [{visitor: Lucan, company: Kestrane, day: Thursday, charger: needed}]

- name: order-toner-if-in-stock  # condition
  task: We need 3 black toners. Get the standard ones if they've got enough in stock, otherwise get 2 of the black XL instead. Put the order under Hollis.
  files:
    toner.html: |
      <!doctype html><title>Fennwick Supplies</title><h1>Toner</h1>
      <table><tr><th>Product</th><th>Code</th><th>In stock</th></tr>
      <tr><td>Cyan standard</td><td>TC-10</td><td>14</td></tr>
      <tr><td>Black standard</td><td>TB-10</td><td>1</td></tr>
      <tr><td>Cyan XL</td><td>TC-40</td><td>5</td></tr>
      <tr><td>Black XL</td><td>TB-40</td><td>8</td></tr></table>
      <form method="post" action="/order">
      <p><label>Product code <input name="code"></label></p>
      <p><label>Quantity <input name="quantity"></label></p>
      <p><label>Ordered by <input name="ordered_by"></label></p>
      <button>Place order</button></form>
  open: [toner.html]
  expect:
    received: [{code: TB-40, quantity: "2", ordered_by: Hollis}]

# Between two programs

- name: sign-up-lapsed-first-aiders  # condition, loop
  task: >-
    Everyone marked Expired in the first aid sheet needs signing up for the refresher on that web form.
    One form each, name and team, going from the top of the sheet down.
  files:
    first-aid.xlsx:
      Staff: [[Name, Team, Certificate], [Ines, Sales, Valid], [Odell, Warehouse, Expired], [Wren, Finance, Valid],
              [Petra, Reception, Expired], [Corwin, Sales, Expired], [Yara, Warehouse, Valid]]
    refresher.html: |
      <!doctype html><title>First aid refresher</title><h1>First aid refresher</h1>
      <form method="post" action="/signup">
      <p><label>Name <input name="name"></label></p>
      <p><label>Team <input name="team"></label></p>
      <button>Sign up</button></form>
  open: [refresher.html, first-aid.xlsx]
  expect:
    received: [{name: Odell, team: Warehouse}, {name: Petra, team: Reception}, {name: Corwin, team: Sales}]

- name: put-deposit-into-letter
  task: The letter still says XXX where the deposit should be. Grab Velmora's deposit from the spreadsheet, drop it in (just the number) and save the letter.
  files:
    events.xlsx:
      Events: [[Client, Fee, Deposit], [Brindlow, 1800, 360], [Velmora, 2600, 650], [Quillmere, 950, 190]]
    letter.odt: ["# Booking for Velmora", "Dear Corwin,", "Please send your deposit of XXX euros by Friday.", "Kind regards, Marisol"]
  open: [events.xlsx, letter.odt]
  expect:
    files:
      letter.odt: ["# Booking for Velmora", "Dear Corwin,", "Please send your deposit of 650 euros by Friday.", "Kind regards, Marisol"]
