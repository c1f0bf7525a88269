# Model-written, from FORMAT.md alone.

# Spreadsheet

- name: mark-overdue-invoices
  task: "Go through the invoices and wherever the status is Open and the due date is before 1 March 2031, change the status to Overdue. Save when you're done."
  files:
    invoices.xlsx:
      Invoices:
      - [Invoice, Customer, Due, Amount, Status]
      - [INV-301, Maple Bakery, 2031-01-14, 420, Paid]
      - [INV-302, Harbour Cycles, 2031-01-28, 1180, Open]
      - [INV-303, Fern Dental, 2031-03-12, 265, Open]
      - [INV-304, Oak Joinery, 2031-02-03, 730, Disputed]
      - [INV-305, Maple Bakery, 2031-02-17, 95, Open]
      - [INV-306, Bluebell Nursery, 2031-03-01, 540, Open]
      - [INV-307, Corner Books, 2031-02-09, 310, Paid]
      - [INV-308, Harbour Cycles, 2031-04-02, 880, Open]
      - [INV-309, Fern Dental, 2030-12-19, 150, Open]
      - [INV-310, Oak Joinery, 2031-03-20, 2040, Paid]
      - [INV-311, Corner Books, 2031-03-27, 125, Open]
      - [INV-312, Bluebell Nursery, 2031-01-31, 610, Paid]
      - [INV-313, Maple Bakery, 2031-04-15, 385, Open]
      - [INV-314, Oak Joinery, 2031-02-28, 990, Open]
  open: [invoices.xlsx]
  expect:
    files:
      invoices.xlsx:
        Invoices:
        - [Invoice, Customer, Due, Amount, Status]
        - [INV-301, Maple Bakery, 2031-01-14, 420, Paid]
        - [INV-302, Harbour Cycles, 2031-01-28, 1180, Overdue]
        - [INV-303, Fern Dental, 2031-03-12, 265, Open]
        - [INV-304, Oak Joinery, 2031-02-03, 730, Disputed]
        - [INV-305, Maple Bakery, 2031-02-17, 95, Overdue]
        - [INV-306, Bluebell Nursery, 2031-03-01, 540, Open]
        - [INV-307, Corner Books, 2031-02-09, 310, Paid]
        - [INV-308, Harbour Cycles, 2031-04-02, 880, Open]
        - [INV-309, Fern Dental, 2030-12-19, 150, Overdue]
        - [INV-310, Oak Joinery, 2031-03-20, 2040, Paid]
        - [INV-311, Corner Books, 2031-03-27, 125, Open]
        - [INV-312, Bluebell Nursery, 2031-01-31, 610, Paid]
        - [INV-313, Maple Bakery, 2031-04-15, 385, Open]
        - [INV-314, Oak Joinery, 2031-02-28, 990, Overdue]

- name: delete-cancelled-bookings
  task: "can you delete the rows for everyone who's cancled, the caterer keeps counting them. then save"
  files:
    dinner.xlsx:
      Bookings:
      - [Name, Seats, Meal, Booking]
      - [Alice, 2, Fish, Confirmed]
      - [Bruno, 1, Chicken, Cancelled]
      - [Carmen, 4, Vegetarian, Confirmed]
      - [Dev, 2, Chicken, Waiting]
      - [Elsa, 1, Fish, Confirmed]
      - [Farid, 3, Vegetarian, Cancelled]
      - [Greta, 2, Fish, Cancelled]
      - [Hugo, 1, Chicken, Confirmed]
      - [Imani, 2, Vegetarian, Confirmed]
      - [Jonas, 2, Fish, Waiting]
      - [Keiko, 1, Chicken, Confirmed]
      - [Liam, 5, Chicken, Confirmed]
      - [Marta, 2, Vegetarian, Confirmed]
      - [Noor, 1, Fish, Confirmed]
      - [Oscar, 2, Chicken, Cancelled]
  open: [dinner.xlsx]
  expect:
    files:
      dinner.xlsx:
        Bookings:
        - [Name, Seats, Meal, Booking]
        - [Alice, 2, Fish, Confirmed]
        - [Carmen, 4, Vegetarian, Confirmed]
        - [Dev, 2, Chicken, Waiting]
        - [Elsa, 1, Fish, Confirmed]
        - [Hugo, 1, Chicken, Confirmed]
        - [Imani, 2, Vegetarian, Confirmed]
        - [Jonas, 2, Fish, Waiting]
        - [Keiko, 1, Chicken, Confirmed]
        - [Liam, 5, Chicken, Confirmed]
        - [Marta, 2, Vegetarian, Confirmed]
        - [Noor, 1, Fish, Confirmed]

- name: order-totals-with-bulk-discount
  task: "Add a column called Total after Price. It should be quantity times price, with 10% off if the quantity is 20 or more, otherwise the full amount. Please save the file."
  files:
    order.xlsx:
      Order:
      - [Item, Quantity, Price]
      - [Notebook, 40, 2.5]
      - [Stapler, 3, 8]
      - [Box file, 20, 4]
      - [Desk lamp, 2, 27.5]
      - [Marker, 19, 1.5]
      - [Printer paper, 60, 5]
      - [Scissors, 6, 3.25]
      - [Tape, 25, 1.2]
      - [Clipboard, 10, 3]
      - [Mouse mat, 12, 4.5]
      - [Lanyard, 100, 0.8]
  open: [order.xlsx]
  expect:
    files:
      order.xlsx:
        Order:
        - [Item, Quantity, Price, Total]
        - [Notebook, 40, 2.5, 90]
        - [Stapler, 3, 8, 24]
        - [Box file, 20, 4, 72]
        - [Desk lamp, 2, 27.5, 55]
        - [Marker, 19, 1.5, 28.5]
        - [Printer paper, 60, 5, 270]
        - [Scissors, 6, 3.25, 19.5]
        - [Tape, 25, 1.2, 27]
        - [Clipboard, 10, 3, 30]
        - [Mouse mat, 12, 4.5, 54]
        - [Lanyard, 100, 0.8, 72]

- name: unpaid-travel-claims-question
  task: "How much do we still owe Nadia for travel? Only count the claims that haven't been paid back yet."
  files:
    claims.xlsx:
      Claims:
      - [Date, Person, Category, Amount, Paid back]
      - [2031-05-02, Nadia, Travel, 64, "Yes"]
      - [2031-05-03, Tom, Meals, 22.5, "Yes"]
      - [2031-05-05, Nadia, Meals, 18, "No"]
      - [2031-05-06, Ravi, Travel, 112, "No"]
      - [2031-05-08, Nadia, Travel, 47.5, "No"]
      - [2031-05-09, Chloe, Supplies, 31, "Yes"]
      - [2031-05-12, Tom, Travel, 58, "No"]
      - [2031-05-13, Nadia, Supplies, 14.25, "No"]
      - [2031-05-14, Ravi, Meals, 26, "Yes"]
      - [2031-05-16, Nadia, Travel, 128, "No"]
      - [2031-05-19, Chloe, Travel, 73, "No"]
      - [2031-05-20, Nadia, Travel, 39, "Yes"]
      - [2031-05-21, Tom, Supplies, 9.5, "No"]
      - [2031-05-22, Ravi, Travel, 84, "Yes"]
      - [2031-05-23, Nadia, Travel, 21.5, "No"]
      - [2031-05-26, Chloe, Meals, 33, "No"]
      - [2031-05-27, Tom, Travel, 45, "Yes"]
      - [2031-05-28, Nadia, Meals, 27, "Yes"]
      - [2031-05-29, Ravi, Supplies, 16, "No"]
      - [2031-05-30, Nadia, Travel, 86, "No"]
  open: [claims.xlsx]
  expect:
    answer: [283]

- name: sort-sales-and-bold-headings
  task: "Sort by region A-Z, biggest sales first within each region. Header row in bold. Save."
  files:
    sales.xlsx:
      Sales:
      - [Rep, Region, Sales]
      - [Paula, West, 8200]
      - [Idris, North, 12400]
      - [Mei, East, 9650]
      - [Stefan, North, 7300]
      - [Joy, West, 15100]
      - [Arun, East, 11020]
      - [Lena, South, 980]
      - [Callum, South, 10450]
      - [Rosa, North, 9900]
      - [Yusuf, East, 4300]
      - [Bea, West, 8750]
      - [Victor, South, 6100]
  open: [sales.xlsx]
  expect:
    files:
      sales.xlsx:
        Sales:
        - [Rep, Region, Sales]
        - [Arun, East, 11020]
        - [Mei, East, 9650]
        - [Yusuf, East, 4300]
        - [Idris, North, 12400]
        - [Rosa, North, 9900]
        - [Stefan, North, 7300]
        - [Callum, South, 10450]
        - [Victor, South, 6100]
        - [Lena, South, 980]
        - [Joy, West, 15100]
        - [Bea, West, 8750]
        - [Paula, West, 8200]
        _bold: [A1, B1, C1]

- name: billable-hours-per-project
  task: "For each project on the Summary sheet I need its billable hours added up from the Log sheet, in the Hours column. Put 0 if there aren't any, and save it."
  files:
    timesheet.xlsx:
      Summary:
      - [Project, Hours]
      - [Library, ""]
      - [Footbridge, ""]
      - [Clinic, ""]
      - [Depot, ""]
      Log: &log
      - [Person, Project, Hours, Billable]
      - [Anna, Clinic, 6, "Yes"]
      - [Ben, Library, 3.5, "Yes"]
      - [Cora, Footbridge, 8, "Yes"]
      - [Anna, Library, 2, "No"]
      - [Dylan, Depot, 4, "No"]
      - [Ben, Clinic, 7.5, "Yes"]
      - [Cora, Library, 5, "Yes"]
      - [Dylan, Footbridge, 1.5, "No"]
      - [Anna, Footbridge, 4.5, "Yes"]
      - [Ben, Depot, 2, "No"]
      - [Cora, Clinic, 3, "No"]
      - [Dylan, Library, 7, "Yes"]
      - [Anna, Clinic, 5.5, "Yes"]
      - [Ben, Footbridge, 6, "Yes"]
      - [Dylan, Clinic, 2, "Yes"]
      - [Cora, Library, 1, "Yes"]
  open: [timesheet.xlsx]
  expect:
    files:
      timesheet.xlsx:
        Summary:
        - [Project, Hours]
        - [Library, 16.5]
        - [Footbridge, 18.5]
        - [Clinic, 21]
        - [Depot, 0]
        Log: *log

# Plain text

- name: clear-finished-todos
  task: "Get rid of every line that starts with DONE and save my list."
  files:
    todo.txt: |
      This week
      DONE Book the meeting room
      Ring the plumber about the kitchen tap
      DONE Send Olga the price list
      DONE Order toner
      Ask Sam whether the audit is DONE
      Renew the parking permits

      Next week
      Draft the newsletter
      DONE Pay the window cleaner
      Get the fire drill done
      Count the petty cash
      DONE Return the projector
      Update the holiday calendar
  open: [todo.txt]
  expect:
    files:
      todo.txt: |
        This week
        Ring the plumber about the kitchen tap
        Ask Sam whether the audit is DONE
        Renew the parking permits

        Next week
        Draft the newsletter
        Get the fire drill done
        Count the petty cash
        Update the holiday calendar

- name: swap-friday-shifts
  task: "Marco can't do Fridays any more, so put Tessa in his place on all the Friday lines. His other shifts stay as they are. Save it afterwards, thanks!"
  files:
    rota.txt: |
      Front desk rota, June

      Monday 2 June, 09:00 - Marco
      Wednesday 4 June, 09:00 - Helen
      Friday 6 June, 09:00 - Marco
      Monday 9 June, 09:00 - Tessa
      Wednesday 11 June, 13:00 - Marco
      Friday 13 June, 09:00 - Helen
      Monday 16 June, 09:00 - Kofi
      Wednesday 18 June, 09:00 - Tessa
      Friday 20 June, 13:00 - Marco and Kofi
      Monday 23 June, 09:00 - Marco
      Wednesday 25 June, 13:00 - Kofi
      Friday 27 June, 09:00 - Marco

      Spare keys are with Marco.
  open: [rota.txt]
  expect:
    files:
      rota.txt: |
        Front desk rota, June

        Monday 2 June, 09:00 - Marco
        Wednesday 4 June, 09:00 - Helen
        Friday 6 June, 09:00 - Tessa
        Monday 9 June, 09:00 - Tessa
        Wednesday 11 June, 13:00 - Marco
        Friday 13 June, 09:00 - Helen
        Monday 16 June, 09:00 - Kofi
        Wednesday 18 June, 09:00 - Tessa
        Friday 20 June, 13:00 - Tessa and Kofi
        Monday 23 June, 09:00 - Marco
        Wednesday 25 June, 13:00 - Kofi
        Friday 27 June, 09:00 - Tessa

        Spare keys are with Marco.

- name: tidy-sign-up-list
  task: "Some people signed up more than once. I'd like each name just once, in alphabetical order, still one per line. Then save."
  files:
    sign-ups.txt: |
      Wendy
      Carlos
      Amira
      Patrick
      Holly
      Carlos
      Zoe
      Dmitri
      Amira
      Sunil
      Fiona
      Patrick
      Leo
      Carlos
      Bridget
      Nina
  open: [sign-ups.txt]
  expect:
    files:
      sign-ups.txt: |
        Amira
        Bridget
        Carlos
        Dmitri
        Fiona
        Holly
        Leo
        Nina
        Patrick
        Sunil
        Wendy
        Zoe

# Word processor

- name: bold-priyas-actions
  task: "In the minutes, under Actions, make each bullet that mentions Priya bold (the whole bullet). Leave the other sections alone and save."
  files:
    minutes.odt:
    - "# Office meeting, 8 April"
    - "Present: Priya, Martin, Sofia and Ken."
    - "## Discussion"
    - "- Priya reported that the move is on schedule."
    - "- Martin raised the cost of the new phones."
    - "- The summer outing will be in July."
    - "## Actions"
    - "- Priya to confirm the removal van."
    - "- Martin to get two more quotes for phones."
    - "- Sofia and Priya to draw up the seating plan."
    - "- Ken to cancel the old water cooler."
    - "- Sofia to book the boat."
    - "- Priya to tell the post office our new address."
    - "## Next meeting"
    - "22 April, chaired by Priya."
  open: [minutes.odt]
  expect:
    files:
      minutes.odt:
      - "# Office meeting, 8 April"
      - "Present: Priya, Martin, Sofia and Ken."
      - "## Discussion"
      - "- Priya reported that the move is on schedule."
      - "- Martin raised the cost of the new phones."
      - "- The summer outing will be in July."
      - "## Actions"
      - "- **Priya to confirm the removal van.**"
      - "- Martin to get two more quotes for phones."
      - "- **Sofia and Priya to draw up the seating plan.**"
      - "- Ken to cancel the old water cooler."
      - "- Sofia to book the boat."
      - "- **Priya to tell the post office our new address.**"
      - "## Next meeting"
      - "22 April, chaired by Priya."

- name: update-invitation-and-export
  task: "Change Willow Room to Garden Hall everywhere in the invitation and take out the paragraph about parking. Save it, and also export it as invitation.pdf in the same folder."
  files:
    invitation.odt:
    - "# First aid training"
    - "Dear colleagues,"
    - "This year's course takes place on **14 October** in the Willow Room."
    - "## Programme"
    - "- Coffee outside the Willow Room at 09:00"
    - "- Practical session at 09:30"
    - "- Lunch in the canteen at 12:30"
    - "## Good to know"
    - "Parking is free behind the main building if you show this letter."
    - "The Willow Room can be chilly, so bring a jumper."
    - "Best wishes,"
    - "Miriam"
  open: [invitation.odt]
  expect:
    files:
      invitation.odt:
      - "# First aid training"
      - "Dear colleagues,"
      - "This year's course takes place on **14 October** in the Garden Hall."
      - "## Programme"
      - "- Coffee outside the Garden Hall at 09:00"
      - "- Practical session at 09:30"
      - "- Lunch in the canteen at 12:30"
      - "## Good to know"
      - "The Garden Hall can be chilly, so bring a jumper."
      - "Best wishes,"
      - "Miriam"
      invitation.pdf: {words: [Garden, Hall, Miriam]}

# Slides

- name: client-version-of-deck
  task: 'Delete all the slides with "Internal" in the title, then add a last slide titled "Questions" with the line "Call Dana on extension 214". Save the deck.'
  files:
    proposal.odp:
    - [Garden redesign, A proposal for Hillside School]
    - [What we heard, More shade, Room for vegetable beds]
    - ["Internal: our margins", Plants 30%, Labour 18%]
    - [The design, A pergola by the hall, Internal courtyard with benches]
    - [Timeline, Groundwork in July, Planting in September]
    - [Staffing (Internal), Owen is away in August, Two temps needed]
    - ["Internal: risks", The timber may be late]
    - [Next steps, Site visit, Sign the agreement]
  open: [proposal.odp]
  expect:
    files:
      proposal.odp:
      - [Garden redesign, A proposal for Hillside School]
      - [What we heard, More shade, Room for vegetable beds]
      - [The design, A pergola by the hall, Internal courtyard with benches]
      - [Timeline, Groundwork in July, Planting in September]
      - [Next steps, Site visit, Sign the agreement]
      - [Questions, Call Dana on extension 214]

# File manager

- name: archive-old-notes
  task: "Move any .txt files here that haven't been changed for more than 90 days into the Archive folder."
  files:
    Archive/: ""
    boiler-service.txt: {text: Serviced in spring, days_old: 210}
    call-with-ivan.txt: {text: Ivan wants a new quote, days_old: 3}
    desk-plan.txt: {text: Six desks by the window, days_old: 120}
    handover.md: {text: Notes for the new starter, days_old: 300}
    lunch-orders.txt: {text: Four soups and a salad, days_old: 20}
    old-suppliers.txt: {text: Paper from Brook Stationers, days_old: 400}
    party-ideas.txt: {text: Bowling or a quiz, days_old: 75}
    printer.log: {text: Paper jam in tray two, days_old: 150}
    stocktake.txt: {text: Twelve boxes left, days_old: 98}
    visitors.txt: {text: Two visitors on Monday, days_old: 45}
  open: ["."]
  expect:
    files:
      boiler-service.txt: null
      desk-plan.txt: null
      old-suppliers.txt: null
      stocktake.txt: null
      Archive/boiler-service.txt: Serviced in spring
      Archive/desk-plan.txt: Six desks by the window
      Archive/old-suppliers.txt: Paper from Brook Stationers
      Archive/stocktake.txt: Twelve boxes left

- name: rename-draft-files
  task: 'These have all been signed off now, so for each file whose name begins with "draft-", rename it to begin with "final-" insted. Keep the rest of the name.'
  files:
    agenda.txt: Agenda for Thursday
    draft-budget.txt: Budget for next year
    draft-cover-letter.txt: Dear committee
    draft-price-list.md: Prices from January
    draft-safety-policy.txt: Keep the exits clear
    draft-welcome.txt: Welcome to the team
    final-brochure.txt: Our services
    notes-on-draft-budget.txt: Check the rent figure
    overdraft-letter.txt: Dear bank manager
  open: ["."]
  expect:
    files:
      draft-budget.txt: null
      draft-cover-letter.txt: null
      draft-price-list.md: null
      draft-safety-policy.txt: null
      draft-welcome.txt: null
      final-budget.txt: Budget for next year
      final-cover-letter.txt: Dear committee
      final-price-list.md: Prices from January
      final-safety-policy.txt: Keep the exits clear
      final-welcome.txt: Welcome to the team

- name: gather-receipts-in-new-folder
  task: "make a folder called Receipts and move all the files with receipt in the name into it"
  files:
    "receipt-{1..12}.txt": Paid with thanks
    taxi-receipt.txt: Station to office
    hotel-receipt-leeds.txt: Two nights
    "invoice-{1..4}.txt": Payment due
    recipe.txt: Lemon cake
    reception-hours.txt: Nine to five
  open: ["."]
  expect:
    files:
      "receipt-{1..12}.txt": null
      taxi-receipt.txt: null
      hotel-receipt-leeds.txt: null
      "Receipts/receipt-{1..12}.txt": Paid with thanks
      Receipts/taxi-receipt.txt: Station to office
      Receipts/hotel-receipt-leeds.txt: Two nights

# Web

- name: book-a-meeting-room
  task: "Book the Cedar room for 8 people under my name, Joanna (joanna@example.com). It's for the afternoon and we'll need the projector but no refreshments. No notes, just send it off."
  files:
    book-room.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Book a room for tomorrow</title></head><body>
      <h1>Book a room for tomorrow</h1>
      <form method="post" action="/book">
      <p><label for="name">Your name</label> <input id="name" name="name" required></p>
      <p><label for="email">Email address</label> <input id="email" name="email" type="email" required></p>
      <p><label for="room">Room</label> <select id="room" name="room" required>
      <option value="">Choose a room</option><option>Aspen</option><option>Birch</option><option>Cedar</option><option>Rowan</option>
      </select></p>
      <p><label for="people">Number of people</label> <input id="people" name="people" type="number" min="1"></p>
      <fieldset><legend>Time of day</legend>
      <label><input type="radio" name="slot" value="morning" checked> Morning</label>
      <label><input type="radio" name="slot" value="afternoon"> Afternoon</label>
      </fieldset>
      <p><label><input type="checkbox" name="projector" value="yes"> Projector</label>
      <label><input type="checkbox" name="refreshments" value="yes" checked> Refreshments</label></p>
      <p><label for="notes">Notes</label> <textarea id="notes" name="notes"></textarea></p>
      <button type="submit">Send booking</button>
      </form>
      </body></html>
  open: [book-room.html]
  expect:
    received:
    - {name: Joanna, email: joanna@example.com, room: Cedar, people: "8", slot: afternoon, projector: "yes"}

- name: cheapest-chair-in-stock-question
  task: "What's the cheapest chair that's actually in stock, and how much is it? The catalogue runs over two pages."
  files:
    catalogue.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Office furniture, page 1</title></head><body>
      <h1>Office furniture</h1>
      <table>
      <thead><tr><th>Model</th><th>Type</th><th>Price</th><th>Availability</th></tr></thead>
      <tbody>
      <tr><td>Alder</td><td>Desk</td><td>£240</td><td>In stock</td></tr>
      <tr><td>Bramley</td><td>Chair</td><td>£129</td><td>In stock</td></tr>
      <tr><td>Camden</td><td>Chair</td><td>£69</td><td>Sold out</td></tr>
      <tr><td>Dover</td><td>Shelf</td><td>£55</td><td>In stock</td></tr>
      <tr><td>Epsom</td><td>Chair</td><td>£98</td><td>In stock</td></tr>
      <tr><td>Fenwick</td><td>Desk</td><td>£315</td><td>Sold out</td></tr>
      <tr><td>Galway</td><td>Lamp</td><td>£32</td><td>In stock</td></tr>
      <tr><td>Henley</td><td>Chair</td><td>£210</td><td>In stock</td></tr>
      <tr><td>Ilkley</td><td>Shelf</td><td>£74</td><td>Sold out</td></tr>
      </tbody></table>
      <p>Page 1 of 2 <a href="catalogue-2.html">Next page</a></p>
      </body></html>
    catalogue-2.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Office furniture, page 2</title></head><body>
      <h1>Office furniture</h1>
      <table>
      <thead><tr><th>Model</th><th>Type</th><th>Price</th><th>Availability</th></tr></thead>
      <tbody>
      <tr><td>Jarrow</td><td>Chair</td><td>£145</td><td>In stock</td></tr>
      <tr><td>Kendal</td><td>Desk</td><td>£180</td><td>In stock</td></tr>
      <tr><td>Ludlow</td><td>Chair</td><td>£79</td><td>Sold out</td></tr>
      <tr><td>Malton</td><td>Lamp</td><td>£41</td><td>In stock</td></tr>
      <tr><td>Newbury</td><td>Shelf</td><td>£62</td><td>In stock</td></tr>
      <tr><td>Oakham</td><td>Chair</td><td>£87</td><td>In stock</td></tr>
      <tr><td>Penrith</td><td>Desk</td><td>£275</td><td>In stock</td></tr>
      <tr><td>Ripon</td><td>Chair</td><td>£105</td><td>In stock</td></tr>
      </tbody></table>
      <p><a href="catalogue.html">Previous page</a> Page 2 of 2</p>
      </body></html>
  open: [catalogue.html]
  expect:
    answer: [Oakham, 87]

- name: approve-short-support-leave
  task: "Working from the top down, approve every leave request from the Support team that is for 3 days or fewer. Don't touch the others."
  files:
    leave.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Leave requests</title></head><body>
      <h1>Leave requests</h1>
      <table>
      <thead><tr><th>Request</th><th>Name</th><th>Team</th><th>Days</th><th>Decision</th></tr></thead>
      <tbody>
      <tr><td>L-41</td><td>Abby</td><td>Sales</td><td>2</td><td><form method="post" action="/decide"><input type="hidden" name="request" value="L-41"><button name="decision" value="approve">Approve</button> <button name="decision" value="decline">Decline</button></form></td></tr>
      <tr><td>L-42</td><td>Boris</td><td>Support</td><td>1</td><td><form method="post" action="/decide"><input type="hidden" name="request" value="L-42"><button name="decision" value="approve">Approve</button> <button name="decision" value="decline">Decline</button></form></td></tr>
      <tr><td>L-43</td><td>Celia</td><td>Support</td><td>5</td><td><form method="post" action="/decide"><input type="hidden" name="request" value="L-43"><button name="decision" value="approve">Approve</button> <button name="decision" value="decline">Decline</button></form></td></tr>
      <tr><td>L-44</td><td>Darius</td><td>Finance</td><td>3</td><td><form method="post" action="/decide"><input type="hidden" name="request" value="L-44"><button name="decision" value="approve">Approve</button> <button name="decision" value="decline">Decline</button></form></td></tr>
      <tr><td>L-45</td><td>Edith</td><td>Support</td><td>3</td><td><form method="post" action="/decide"><input type="hidden" name="request" value="L-45"><button name="decision" value="approve">Approve</button> <button name="decision" value="decline">Decline</button></form></td></tr>
      <tr><td>L-46</td><td>Felix</td><td>Sales</td><td>7</td><td><form method="post" action="/decide"><input type="hidden" name="request" value="L-46"><button name="decision" value="approve">Approve</button> <button name="decision" value="decline">Decline</button></form></td></tr>
      <tr><td>L-47</td><td>Gita</td><td>Support</td><td>10</td><td><form method="post" action="/decide"><input type="hidden" name="request" value="L-47"><button name="decision" value="approve">Approve</button> <button name="decision" value="decline">Decline</button></form></td></tr>
      <tr><td>L-48</td><td>Boris</td><td>Support</td><td>4</td><td><form method="post" action="/decide"><input type="hidden" name="request" value="L-48"><button name="decision" value="approve">Approve</button> <button name="decision" value="decline">Decline</button></form></td></tr>
      <tr><td>L-49</td><td>Isla</td><td>Finance</td><td>1</td><td><form method="post" action="/decide"><input type="hidden" name="request" value="L-49"><button name="decision" value="approve">Approve</button> <button name="decision" value="decline">Decline</button></form></td></tr>
      <tr><td>L-50</td><td>Jamal</td><td>Support</td><td>2</td><td><form method="post" action="/decide"><input type="hidden" name="request" value="L-50"><button name="decision" value="approve">Approve</button> <button name="decision" value="decline">Decline</button></form></td></tr>
      </tbody></table>
      </body></html>
  open: [leave.html]
  expect:
    received:
    - {request: L-42, decision: approve}
    - {request: L-45, decision: approve}
    - {request: L-50, decision: approve}

# Between two programs

- name: request-missing-badges
  task: "For everyone in starters.xlsx who has No under Badge, send in the Badge request form (badge.html) with their name and department. One form per person, in the order they're listed. No need to change the spreadsheet."
  files:
    starters.xlsx:
      Starters:
      - [Name, Department, Desk, Badge]
      - [Aiden, Sales, 12, "Yes"]
      - [Bianca, Finance, 4, "No"]
      - [Colm, Warehouse, 31, "Yes"]
      - [Dalia, Support, 18, "Yes"]
      - [Emeka, Warehouse, 33, "No"]
      - [Freya, Sales, 14, "Yes"]
      - [Gustav, Finance, 6, "Yes"]
      - [Hana, Support, 19, "Yes"]
      - [Ivo, Sales, 15, "Yes"]
      - [Judith, Support, 21, "No"]
    badge.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Badge request</title></head><body>
      <h1>Badge request</h1>
      <form method="post" action="/badge">
      <p><label for="name">Name on badge</label> <input id="name" name="name" required></p>
      <p><label for="department">Department</label> <select id="department" name="department" required>
      <option value="">Choose one</option><option>Finance</option><option>Sales</option><option>Support</option><option>Warehouse</option>
      </select></p>
      <p><label for="comments">Comments (optional)</label> <input id="comments" name="comments"></p>
      <button type="submit">Request badge</button>
      </form>
      </body></html>
  open: [badge.html, starters.xlsx]
  expect:
    received:
    - {name: Bianca, department: Finance}
    - {name: Emeka, department: Warehouse}
    - {name: Judith, department: Support}

- name: low-stock-to-shopping-list
  task: "Look in stock.xlsx for the items where In stock is below Minimum, and add them to the end of shopping.txt. Just the item names, one per line, same order as the sheet. Save shopping.txt."
  files:
    stock.xlsx:
      Stock:
      - [Item, In stock, Minimum]
      - [Tea bags, 240, 100]
      - [Coffee beans, 1, 3]
      - [Sugar, 4, 4]
      - [Paper towels, 9, 12]
      - [Hand soap, 10, 6]
      - [Bin bags, 55, 20]
      - [Dishwasher tablets, 0, 30]
      - [Sponges, 8, 5]
      - [Envelopes, 300, 150]
      - [Stamps, 24, 24]
      - [Blue pens, 100, 25]
      - [Sticky notes, 14, 10]
      - [Batteries, 6, 16]
      - [Light bulbs, 7, 4]
    shopping.txt: |
      Office shopping list
      Milk
      Birthday card for Rhys
      Plant food
      Door wedge
  open: [shopping.txt, stock.xlsx]
  expect:
    files:
      shopping.txt: |
        Office shopping list
        Milk
        Birthday card for Rhys
        Plant food
        Door wedge
        Coffee beans
        Paper towels
        Dishwasher tablets
        Batteries
