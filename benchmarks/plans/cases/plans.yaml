# Model-written, from the skills' reference, the page on plans and FORMAT.md alone.
- name: sheet-raise-under-title
  task: Raise the rates in Sales by 5%, and save
  files:
    book.xlsx:
      Sheet1:
      - - Staff rates
        - ""
        - ""
      - - ""
        - ""
        - ""
      - [Name, Team, Rate]
      - [Ada, Sales, 20]
      - [Ben, Support, 18]
      - [Cleo, Sales, 31]
      - [Dev, Design, 27]
  open: [book.xlsx]
  plan:
  - do: update_rows
    set: {Rate: 'round(Rate * 1.05, 2)'}
    where: Team == "Sales"
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - - Staff rates
          - ""
          - ""
        - - ""
          - ""
          - ""
        - [Name, Team, Rate]
        - [Ada, Sales, 21]
        - [Ben, Support, 18]
        - [Cleo, Sales, 32.55]
        - [Dev, Design, 27]

- name: sheet-add-row-above-total
  task: Add 6 brushes at 7 each so that the total takes them in, and save
  files:
    book.xlsx:
      Sheet1:
      - [Item, Price, Count, Value]
      - - Nails
        - 2
        - 10
        - "=B2*C2"
      - - Glue
        - 5
        - 3
        - "=B3*C3"
      - - Tape
        - 4
        - 8
        - "=B4*C4"
      - - Total
        - ""
        - ""
        - "=SUM(D2:D4)"
  open: [book.xlsx]
  plan:
  - do: add_row
    values:
      Item: Brushes
      Price: "7"
      Count: "6"
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Item, Price, Count, Value]
        - - Nails
          - 2
          - 10
          - "=B2*C2"
        - - Glue
          - 5
          - 3
          - "=B3*C3"
        - - Tape
          - 4
          - 8
          - "=B4*C4"
        - [Brushes, 7, 6, 42]
        - - Total
          - ""
          - ""
          - 109

- name: sheet-sort-keeps-total
  task: Sort the stock by price, highest first, with the total left at the bottom, and save
  files:
    book.xlsx:
      Sheet1:
      - [Item, Price, Count, Value]
      - - Nails
        - 2
        - 10
        - "=B2*C2"
      - - Glue
        - 5
        - 3
        - "=B3*C3"
      - - Tape
        - 4
        - 8
        - "=B4*C4"
      - - Total
        - ""
        - ""
        - "=SUM(D2:D4)"
  open: [book.xlsx]
  plan:
  - do: sort_rows
    by: [Price]
    descending: true
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Item, Price, Count, Value]
        - - Glue
          - 5
          - 3
          - "=B2*C2"
        - - Tape
          - 4
          - 8
          - "=B3*C3"
        - - Nails
          - 2
          - 10
          - "=B4*C4"
        - - Total
          - ""
          - ""
          - "=SUM(D2:D4)"

- name: sheet-delete-cancelled-of-48
  task: Remove all cancelled orders, and save
  files:
    book.xlsx:
      Sheet1:
      - [Order, Region, Amount, Status]
      - - "00701"
        - South
        - 57
        - open
      - - "00702"
        - West
        - 94
        - paid
      - - "00703"
        - North
        - 131
        - open
      - - "00704"
        - South
        - 168
        - paid
      - - "00705"
        - West
        - 205
        - open
      - - "00706"
        - North
        - 52
        - paid
      - - "00707"
        - South
        - 89
        - cancelled
      - - "00708"
        - West
        - 126
        - paid
      - - "00709"
        - North
        - 163
        - open
      - - "00710"
        - South
        - 200
        - paid
      - - "00711"
        - West
        - 47
        - open
      - - "00712"
        - North
        - 84
        - paid
      - - "00713"
        - South
        - 121
        - open
      - - "00714"
        - West
        - 158
        - cancelled
      - - "00715"
        - North
        - 195
        - open
      - - "00716"
        - South
        - 42
        - paid
      - - "00717"
        - West
        - 79
        - open
      - - "00718"
        - North
        - 116
        - paid
      - - "00719"
        - South
        - 153
        - open
      - - "00720"
        - West
        - 190
        - paid
      - - "00721"
        - North
        - 37
        - cancelled
      - - "00722"
        - South
        - 74
        - paid
      - - "00723"
        - West
        - 111
        - open
      - - "00724"
        - North
        - 148
        - paid
      - - "00725"
        - South
        - 185
        - open
      - - "00726"
        - West
        - 32
        - paid
      - - "00727"
        - North
        - 69
        - open
      - - "00728"
        - South
        - 106
        - cancelled
      - - "00729"
        - West
        - 143
        - open
      - - "00730"
        - North
        - 180
        - paid
      - - "00731"
        - South
        - 27
        - open
      - - "00732"
        - West
        - 64
        - paid
      - - "00733"
        - North
        - 101
        - open
      - - "00734"
        - South
        - 138
        - paid
      - - "00735"
        - West
        - 175
        - cancelled
      - - "00736"
        - North
        - 22
        - paid
      - - "00737"
        - South
        - 59
        - open
      - - "00738"
        - West
        - 96
        - paid
      - - "00739"
        - North
        - 133
        - open
      - - "00740"
        - South
        - 170
        - paid
      - - "00741"
        - West
        - 207
        - open
      - - "00742"
        - North
        - 54
        - cancelled
      - - "00743"
        - South
        - 91
        - open
      - - "00744"
        - West
        - 128
        - paid
      - - "00745"
        - North
        - 165
        - open
      - - "00746"
        - South
        - 202
        - paid
      - - "00747"
        - West
        - 49
        - open
      - - "00748"
        - North
        - 86
        - paid
  open: [book.xlsx]
  plan:
  - {do: delete_rows, where: Status == "cancelled"}
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Order, Region, Amount, Status]
        - - "00701"
          - South
          - 57
          - open
        - - "00702"
          - West
          - 94
          - paid
        - - "00703"
          - North
          - 131
          - open
        - - "00704"
          - South
          - 168
          - paid
        - - "00705"
          - West
          - 205
          - open
        - - "00706"
          - North
          - 52
          - paid
        - - "00708"
          - West
          - 126
          - paid
        - - "00709"
          - North
          - 163
          - open
        - - "00710"
          - South
          - 200
          - paid
        - - "00711"
          - West
          - 47
          - open
        - - "00712"
          - North
          - 84
          - paid
        - - "00713"
          - South
          - 121
          - open
        - - "00715"
          - North
          - 195
          - open
        - - "00716"
          - South
          - 42
          - paid
        - - "00717"
          - West
          - 79
          - open
        - - "00718"
          - North
          - 116
          - paid
        - - "00719"
          - South
          - 153
          - open
        - - "00720"
          - West
          - 190
          - paid
        - - "00722"
          - South
          - 74
          - paid
        - - "00723"
          - West
          - 111
          - open
        - - "00724"
          - North
          - 148
          - paid
        - - "00725"
          - South
          - 185
          - open
        - - "00726"
          - West
          - 32
          - paid
        - - "00727"
          - North
          - 69
          - open
        - - "00729"
          - West
          - 143
          - open
        - - "00730"
          - North
          - 180
          - paid
        - - "00731"
          - South
          - 27
          - open
        - - "00732"
          - West
          - 64
          - paid
        - - "00733"
          - North
          - 101
          - open
        - - "00734"
          - South
          - 138
          - paid
        - - "00736"
          - North
          - 22
          - paid
        - - "00737"
          - South
          - 59
          - open
        - - "00738"
          - West
          - 96
          - paid
        - - "00739"
          - North
          - 133
          - open
        - - "00740"
          - South
          - 170
          - paid
        - - "00741"
          - West
          - 207
          - open
        - - "00743"
          - South
          - 91
          - open
        - - "00744"
          - West
          - 128
          - paid
        - - "00745"
          - North
          - 165
          - open
        - - "00746"
          - South
          - 202
          - paid
        - - "00747"
          - West
          - 49
          - open
        - - "00748"
          - North
          - 86
          - paid

- name: sheet-sort-48-by-two
  task: Sort the orders by region, and within it from the largest amount down, and save
  files:
    book.xlsx:
      Sheet1:
      - [Order, Region, Amount, Status]
      - - "00701"
        - South
        - 57
        - open
      - - "00702"
        - West
        - 94
        - paid
      - - "00703"
        - North
        - 131
        - open
      - - "00704"
        - South
        - 168
        - paid
      - - "00705"
        - West
        - 205
        - open
      - - "00706"
        - North
        - 52
        - paid
      - - "00707"
        - South
        - 89
        - cancelled
      - - "00708"
        - West
        - 126
        - paid
      - - "00709"
        - North
        - 163
        - open
      - - "00710"
        - South
        - 200
        - paid
      - - "00711"
        - West
        - 47
        - open
      - - "00712"
        - North
        - 84
        - paid
      - - "00713"
        - South
        - 121
        - open
      - - "00714"
        - West
        - 158
        - cancelled
      - - "00715"
        - North
        - 195
        - open
      - - "00716"
        - South
        - 42
        - paid
      - - "00717"
        - West
        - 79
        - open
      - - "00718"
        - North
        - 116
        - paid
      - - "00719"
        - South
        - 153
        - open
      - - "00720"
        - West
        - 190
        - paid
      - - "00721"
        - North
        - 37
        - cancelled
      - - "00722"
        - South
        - 74
        - paid
      - - "00723"
        - West
        - 111
        - open
      - - "00724"
        - North
        - 148
        - paid
      - - "00725"
        - South
        - 185
        - open
      - - "00726"
        - West
        - 32
        - paid
      - - "00727"
        - North
        - 69
        - open
      - - "00728"
        - South
        - 106
        - cancelled
      - - "00729"
        - West
        - 143
        - open
      - - "00730"
        - North
        - 180
        - paid
      - - "00731"
        - South
        - 27
        - open
      - - "00732"
        - West
        - 64
        - paid
      - - "00733"
        - North
        - 101
        - open
      - - "00734"
        - South
        - 138
        - paid
      - - "00735"
        - West
        - 175
        - cancelled
      - - "00736"
        - North
        - 22
        - paid
      - - "00737"
        - South
        - 59
        - open
      - - "00738"
        - West
        - 96
        - paid
      - - "00739"
        - North
        - 133
        - open
      - - "00740"
        - South
        - 170
        - paid
      - - "00741"
        - West
        - 207
        - open
      - - "00742"
        - North
        - 54
        - cancelled
      - - "00743"
        - South
        - 91
        - open
      - - "00744"
        - West
        - 128
        - paid
      - - "00745"
        - North
        - 165
        - open
      - - "00746"
        - South
        - 202
        - paid
      - - "00747"
        - West
        - 49
        - open
      - - "00748"
        - North
        - 86
        - paid
  open: [book.xlsx]
  plan:
  - do: sort_rows
    by: [Region, -Amount]
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Order, Region, Amount, Status]
        - - "00715"
          - North
          - 195
          - open
        - - "00730"
          - North
          - 180
          - paid
        - - "00745"
          - North
          - 165
          - open
        - - "00709"
          - North
          - 163
          - open
        - - "00724"
          - North
          - 148
          - paid
        - - "00739"
          - North
          - 133
          - open
        - - "00703"
          - North
          - 131
          - open
        - - "00718"
          - North
          - 116
          - paid
        - - "00733"
          - North
          - 101
          - open
        - - "00748"
          - North
          - 86
          - paid
        - - "00712"
          - North
          - 84
          - paid
        - - "00727"
          - North
          - 69
          - open
        - - "00742"
          - North
          - 54
          - cancelled
        - - "00706"
          - North
          - 52
          - paid
        - - "00721"
          - North
          - 37
          - cancelled
        - - "00736"
          - North
          - 22
          - paid
        - - "00746"
          - South
          - 202
          - paid
        - - "00710"
          - South
          - 200
          - paid
        - - "00725"
          - South
          - 185
          - open
        - - "00740"
          - South
          - 170
          - paid
        - - "00704"
          - South
          - 168
          - paid
        - - "00719"
          - South
          - 153
          - open
        - - "00734"
          - South
          - 138
          - paid
        - - "00713"
          - South
          - 121
          - open
        - - "00728"
          - South
          - 106
          - cancelled
        - - "00743"
          - South
          - 91
          - open
        - - "00707"
          - South
          - 89
          - cancelled
        - - "00722"
          - South
          - 74
          - paid
        - - "00737"
          - South
          - 59
          - open
        - - "00701"
          - South
          - 57
          - open
        - - "00716"
          - South
          - 42
          - paid
        - - "00731"
          - South
          - 27
          - open
        - - "00741"
          - West
          - 207
          - open
        - - "00705"
          - West
          - 205
          - open
        - - "00720"
          - West
          - 190
          - paid
        - - "00735"
          - West
          - 175
          - cancelled
        - - "00714"
          - West
          - 158
          - cancelled
        - - "00729"
          - West
          - 143
          - open
        - - "00744"
          - West
          - 128
          - paid
        - - "00708"
          - West
          - 126
          - paid
        - - "00723"
          - West
          - 111
          - open
        - - "00738"
          - West
          - 96
          - paid
        - - "00702"
          - West
          - 94
          - paid
        - - "00717"
          - West
          - 79
          - open
        - - "00732"
          - West
          - 64
          - paid
        - - "00747"
          - West
          - 49
          - open
        - - "00711"
          - West
          - 47
          - open
        - - "00726"
          - West
          - 32
          - paid

- name: sheet-count-and-sum-open
  task: How many orders are open, and what do they add up to?
  files:
    book.xlsx:
      Sheet1:
      - [Order, Region, Amount, Status]
      - - "00701"
        - South
        - 57
        - open
      - - "00702"
        - West
        - 94
        - paid
      - - "00703"
        - North
        - 131
        - open
      - - "00704"
        - South
        - 168
        - paid
      - - "00705"
        - West
        - 205
        - open
      - - "00706"
        - North
        - 52
        - paid
      - - "00707"
        - South
        - 89
        - cancelled
      - - "00708"
        - West
        - 126
        - paid
      - - "00709"
        - North
        - 163
        - open
      - - "00710"
        - South
        - 200
        - paid
      - - "00711"
        - West
        - 47
        - open
      - - "00712"
        - North
        - 84
        - paid
      - - "00713"
        - South
        - 121
        - open
      - - "00714"
        - West
        - 158
        - cancelled
      - - "00715"
        - North
        - 195
        - open
      - - "00716"
        - South
        - 42
        - paid
      - - "00717"
        - West
        - 79
        - open
      - - "00718"
        - North
        - 116
        - paid
      - - "00719"
        - South
        - 153
        - open
      - - "00720"
        - West
        - 190
        - paid
      - - "00721"
        - North
        - 37
        - cancelled
      - - "00722"
        - South
        - 74
        - paid
      - - "00723"
        - West
        - 111
        - open
      - - "00724"
        - North
        - 148
        - paid
      - - "00725"
        - South
        - 185
        - open
      - - "00726"
        - West
        - 32
        - paid
      - - "00727"
        - North
        - 69
        - open
      - - "00728"
        - South
        - 106
        - cancelled
      - - "00729"
        - West
        - 143
        - open
      - - "00730"
        - North
        - 180
        - paid
      - - "00731"
        - South
        - 27
        - open
      - - "00732"
        - West
        - 64
        - paid
      - - "00733"
        - North
        - 101
        - open
      - - "00734"
        - South
        - 138
        - paid
      - - "00735"
        - West
        - 175
        - cancelled
      - - "00736"
        - North
        - 22
        - paid
      - - "00737"
        - South
        - 59
        - open
      - - "00738"
        - West
        - 96
        - paid
      - - "00739"
        - North
        - 133
        - open
      - - "00740"
        - South
        - 170
        - paid
      - - "00741"
        - West
        - 207
        - open
      - - "00742"
        - North
        - 54
        - cancelled
      - - "00743"
        - South
        - 91
        - open
      - - "00744"
        - West
        - 128
        - paid
      - - "00745"
        - North
        - 165
        - open
      - - "00746"
        - South
        - 202
        - paid
      - - "00747"
        - West
        - 49
        - open
      - - "00748"
        - North
        - 86
        - paid
  open: [book.xlsx]
  plan:
  - {do: summarize, how: count, where: Status == "open", into: orders}
  - {do: summarize, how: sum, column: Amount, where: Status == "open", into: owed}
  - {answer: '{orders} open orders worth {owed}'}
  expect:
    answer: [21, 2491]

- name: sheet-offset-formula-column
  task: Add a Weekly column with a formula for 40 hours at the rate, and save
  files:
    book.xlsx:
      Sheet1:
      - - ""
        - ""
        - ""
        - ""
      - - ""
        - ""
        - ""
        - ""
      - - ""
        - Name
        - Team
        - Rate
      - - ""
        - Ada
        - Sales
        - 20
      - - ""
        - Ben
        - Support
        - 18
      - - ""
        - Cleo
        - Sales
        - 31
      - - ""
        - Dev
        - Design
        - 27
  open: [book.xlsx]
  plan:
  - do: add_column
    name: Weekly
    formula: "=[Rate]*40"
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - - ""
          - ""
          - ""
          - ""
          - ""
        - - ""
          - ""
          - ""
          - ""
          - ""
        - - ""
          - Name
          - Team
          - Rate
          - Weekly
        - - ""
          - Ada
          - Sales
          - 20
          - 800
        - - ""
          - Ben
          - Support
          - 18
          - 720
        - - ""
          - Cleo
          - Sales
          - 31
          - 1240
        - - ""
          - Dev
          - Design
          - 27
          - 1080

- name: sheet-mark-overdue
  task: Mark the open invoices due before 26 July 2031 as overdue, and save
  files:
    book.xlsx:
      Sheet1:
      - [Client, Due, Amount, Status]
      - [Mira, 2031-06-30, 120, open]
      - [Otto, 2031-08-15, 75, open]
      - [Pia, 2031-05-02, 340, paid]
      - [Ravi, 2031-07-25, 60, open]
  open: [book.xlsx]
  plan:
  - do: update_rows
    set: {Status: '''overdue'''}
    where: Status == "open" and Due < "2031-07-26"
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Client, Due, Amount, Status]
        - [Mira, 2031-06-30, 120, overdue]
        - [Otto, 2031-08-15, 75, open]
        - [Pia, 2031-05-02, 340, paid]
        - [Ravi, 2031-07-25, 60, overdue]

- name: sheet-one-row-per-email
  task: Keep the first row for each email address, and everyone who has none, and save
  files:
    book.xlsx:
      Sheet1:
      - [Code, Name, Email]
      - - "00731"
        - Ada
        - ada@example.org
      - - "00042"
        - Ben
        - ben@example.org
      - - "00900"
        - Ada
        - ADA@example.org
      - - "00115"
        - Cleo
        - ""
      - - "00116"
        - Dev
        - ""
  open: [book.xlsx]
  plan:
  - do: remove_duplicate_rows
    columns: [Email]
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Code, Name, Email]
        - - "00731"
          - Ada
          - ada@example.org
        - - "00042"
          - Ben
          - ben@example.org
        - - "00115"
          - Cleo
          - ""
        - - "00116"
          - Dev
          - ""

- name: sheet-add-member-with-code
  task: Add Elif with the code 00058 and elif@example.org, and save
  files:
    book.xlsx:
      Sheet1:
      - [Code, Name, Email]
      - - "00731"
        - Ada
        - ada@example.org
      - - "00042"
        - Ben
        - ben@example.org
      - - "00900"
        - Ada
        - ADA@example.org
      - - "00115"
        - Cleo
        - ""
      - - "00116"
        - Dev
        - ""
  open: [book.xlsx]
  plan:
  - do: add_row
    values:
      Code: "00058"
      Name: Elif
      Email: elif@example.org
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Code, Name, Email]
        - - "00731"
          - Ada
          - ada@example.org
        - - "00042"
          - Ben
          - ben@example.org
        - - "00900"
          - Ada
          - ADA@example.org
        - - "00115"
          - Cleo
          - ""
        - - "00116"
          - Dev
          - ""
        - - "00058"
          - Elif
          - elif@example.org

- name: sheet-move-and-rename-column
  task: Put Count in front of Price, call it Quantity, and save
  files:
    book.xlsx:
      Sheet1:
      - [Item, Price, Count, Value]
      - - Nails
        - 2
        - 10
        - "=B2*C2"
      - - Glue
        - 5
        - 3
        - "=B3*C3"
      - - Tape
        - 4
        - 8
        - "=B4*C4"
      - - Total
        - ""
        - ""
        - "=SUM(D2:D4)"
  open: [book.xlsx]
  plan:
  - {do: move_column, column: Count, before: Price}
  - {do: rename_column, column: Count, name: Quantity}
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Item, Quantity, Price, Value]
        - - Nails
          - 10
          - 2
          - "=C2*B2"
        - - Glue
          - 3
          - 5
          - "=C3*B3"
        - - Tape
          - 8
          - 4
          - "=C4*B4"
        - - Total
          - ""
          - ""
          - "=SUM(D2:D4)"

- name: sheet-drop-and-clear
  task: For the blank rate card, delete the Team column, empty the rates, and save
  files:
    book.xlsx:
      Sheet1:
      - [Name, Team, Rate]
      - [Ada, Sales, 20]
      - [Ben, Support, 18]
      - [Cleo, Sales, 31]
      - [Dev, Design, 27]
  open: [book.xlsx]
  plan:
  - {do: delete_column, column: Team}
  - {do: clear_cells, column: Rate}
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Name, Rate]
        - - Ada
          - ""
        - - Ben
          - ""
        - - Cleo
          - ""
        - - Dev
          - ""

- name: sheet-format-for-board
  task: Make the heads bold, show shares as percentages and budgets in euros, and save
  files:
    book.xlsx:
      Sheet1:
      - [Fund, Share, Budget]
      - [Books, 0.25, 500]
      - [Travel, 0.75, 1500]
  open: [book.xlsx]
  plan:
  - {do: format_cells, cells: heads, bold: true}
  - {do: format_cells, column: Share, number: percent}
  - {do: format_cells, column: Budget, number: currency, currency: €}
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Fund, Share, Budget]
        - [Books, 0.25, 500]
        - [Travel, 0.75, 1500]
        _bold: [A1, B1, C1]
        _formats: {B2: '%', B3: '%', C2: €, C3: €}

- name: sheet-open-orders-to-new-sheet
  task: Copy the open orders to a new sheet called Open, and save
  files:
    book.xlsx:
      Sheet1:
      - [Order, Region, Amount, Status]
      - - "00701"
        - South
        - 57
        - open
      - - "00702"
        - West
        - 94
        - paid
      - - "00703"
        - North
        - 131
        - open
      - - "00704"
        - South
        - 168
        - paid
      - - "00705"
        - West
        - 205
        - open
      - - "00706"
        - North
        - 52
        - paid
      - - "00707"
        - South
        - 89
        - cancelled
      - - "00708"
        - West
        - 126
        - paid
      - - "00709"
        - North
        - 163
        - open
      - - "00710"
        - South
        - 200
        - paid
      - - "00711"
        - West
        - 47
        - open
      - - "00712"
        - North
        - 84
        - paid
      - - "00713"
        - South
        - 121
        - open
      - - "00714"
        - West
        - 158
        - cancelled
      - - "00715"
        - North
        - 195
        - open
      - - "00716"
        - South
        - 42
        - paid
      - - "00717"
        - West
        - 79
        - open
      - - "00718"
        - North
        - 116
        - paid
      - - "00719"
        - South
        - 153
        - open
      - - "00720"
        - West
        - 190
        - paid
      - - "00721"
        - North
        - 37
        - cancelled
      - - "00722"
        - South
        - 74
        - paid
      - - "00723"
        - West
        - 111
        - open
      - - "00724"
        - North
        - 148
        - paid
      - - "00725"
        - South
        - 185
        - open
      - - "00726"
        - West
        - 32
        - paid
      - - "00727"
        - North
        - 69
        - open
      - - "00728"
        - South
        - 106
        - cancelled
      - - "00729"
        - West
        - 143
        - open
      - - "00730"
        - North
        - 180
        - paid
      - - "00731"
        - South
        - 27
        - open
      - - "00732"
        - West
        - 64
        - paid
      - - "00733"
        - North
        - 101
        - open
      - - "00734"
        - South
        - 138
        - paid
      - - "00735"
        - West
        - 175
        - cancelled
      - - "00736"
        - North
        - 22
        - paid
      - - "00737"
        - South
        - 59
        - open
      - - "00738"
        - West
        - 96
        - paid
      - - "00739"
        - North
        - 133
        - open
      - - "00740"
        - South
        - 170
        - paid
      - - "00741"
        - West
        - 207
        - open
      - - "00742"
        - North
        - 54
        - cancelled
      - - "00743"
        - South
        - 91
        - open
      - - "00744"
        - West
        - 128
        - paid
      - - "00745"
        - North
        - 165
        - open
      - - "00746"
        - South
        - 202
        - paid
      - - "00747"
        - West
        - 49
        - open
      - - "00748"
        - North
        - 86
        - paid
  open: [book.xlsx]
  plan:
  - {do: read_table, where: Status == "open", into: orders}
  - {do: add_sheet, name: Open}
  - {do: write_table, rows: '{orders}', sheet: Open}
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Order, Region, Amount, Status]
        - - "00701"
          - South
          - 57
          - open
        - - "00702"
          - West
          - 94
          - paid
        - - "00703"
          - North
          - 131
          - open
        - - "00704"
          - South
          - 168
          - paid
        - - "00705"
          - West
          - 205
          - open
        - - "00706"
          - North
          - 52
          - paid
        - - "00707"
          - South
          - 89
          - cancelled
        - - "00708"
          - West
          - 126
          - paid
        - - "00709"
          - North
          - 163
          - open
        - - "00710"
          - South
          - 200
          - paid
        - - "00711"
          - West
          - 47
          - open
        - - "00712"
          - North
          - 84
          - paid
        - - "00713"
          - South
          - 121
          - open
        - - "00714"
          - West
          - 158
          - cancelled
        - - "00715"
          - North
          - 195
          - open
        - - "00716"
          - South
          - 42
          - paid
        - - "00717"
          - West
          - 79
          - open
        - - "00718"
          - North
          - 116
          - paid
        - - "00719"
          - South
          - 153
          - open
        - - "00720"
          - West
          - 190
          - paid
        - - "00721"
          - North
          - 37
          - cancelled
        - - "00722"
          - South
          - 74
          - paid
        - - "00723"
          - West
          - 111
          - open
        - - "00724"
          - North
          - 148
          - paid
        - - "00725"
          - South
          - 185
          - open
        - - "00726"
          - West
          - 32
          - paid
        - - "00727"
          - North
          - 69
          - open
        - - "00728"
          - South
          - 106
          - cancelled
        - - "00729"
          - West
          - 143
          - open
        - - "00730"
          - North
          - 180
          - paid
        - - "00731"
          - South
          - 27
          - open
        - - "00732"
          - West
          - 64
          - paid
        - - "00733"
          - North
          - 101
          - open
        - - "00734"
          - South
          - 138
          - paid
        - - "00735"
          - West
          - 175
          - cancelled
        - - "00736"
          - North
          - 22
          - paid
        - - "00737"
          - South
          - 59
          - open
        - - "00738"
          - West
          - 96
          - paid
        - - "00739"
          - North
          - 133
          - open
        - - "00740"
          - South
          - 170
          - paid
        - - "00741"
          - West
          - 207
          - open
        - - "00742"
          - North
          - 54
          - cancelled
        - - "00743"
          - South
          - 91
          - open
        - - "00744"
          - West
          - 128
          - paid
        - - "00745"
          - North
          - 165
          - open
        - - "00746"
          - South
          - 202
          - paid
        - - "00747"
          - West
          - 49
          - open
        - - "00748"
          - North
          - 86
          - paid
        Open:
        - [Order, Region, Amount, Status]
        - - "00701"
          - South
          - 57
          - open
        - - "00703"
          - North
          - 131
          - open
        - - "00705"
          - West
          - 205
          - open
        - - "00709"
          - North
          - 163
          - open
        - - "00711"
          - West
          - 47
          - open
        - - "00713"
          - South
          - 121
          - open
        - - "00715"
          - North
          - 195
          - open
        - - "00717"
          - West
          - 79
          - open
        - - "00719"
          - South
          - 153
          - open
        - - "00723"
          - West
          - 111
          - open
        - - "00725"
          - South
          - 185
          - open
        - - "00727"
          - North
          - 69
          - open
        - - "00729"
          - West
          - 143
          - open
        - - "00731"
          - South
          - 27
          - open
        - - "00733"
          - North
          - 101
          - open
        - - "00737"
          - South
          - 59
          - open
        - - "00739"
          - North
          - 133
          - open
        - - "00741"
          - West
          - 207
          - open
        - - "00743"
          - South
          - 91
          - open
        - - "00745"
          - North
          - 165
          - open
        - - "00747"
          - West
          - 49
          - open

- name: sheet-prices-from-second-sheet
  task: Apply the prices on the sheet Changes to the stock, and save
  files:
    book.xlsx:
      Stock:
      - [Item, Price, Count, Value]
      - - Nails
        - 2
        - 10
        - "=B2*C2"
      - - Glue
        - 5
        - 3
        - "=B3*C3"
      - - Tape
        - 4
        - 8
        - "=B4*C4"
      - - Total
        - ""
        - ""
        - "=SUM(D2:D4)"
      Changes:
      - [Item, Price]
      - [Tape, 6]
      - [Nails, 3]
  open: [book.xlsx]
  plan:
  - {do: read_table, sheet: Changes, into: changes}
  - {do: show_sheet, name: Stock}
  - for_each: c
    in: changes
    steps:
    - {do: set_cell, row: '{c.Item}', column: Price, value: '{c.Price}'}
  - {do: save}
  expect:
    files:
      book.xlsx:
        Stock:
        - [Item, Price, Count, Value]
        - - Nails
          - 3
          - 10
          - "=B2*C2"
        - - Glue
          - 5
          - 3
          - "=B3*C3"
        - - Tape
          - 6
          - 8
          - "=B4*C4"
        - - Total
          - ""
          - ""
          - "=SUM(D2:D4)"
        Changes:
        - [Item, Price]
        - [Tape, 6]
        - [Nails, 3]

- name: sheet-rename-second-and-swap
  task: Rename Sheet2 to Rota, let Ada and Dev change places there, and save
  files:
    book.xlsx:
      Stock:
      - [Item, Price, Count, Value]
      - - Nails
        - 2
        - 10
        - "=B2*C2"
      - - Glue
        - 5
        - 3
        - "=B3*C3"
      - - Tape
        - 4
        - 8
        - "=B4*C4"
      - - Total
        - ""
        - ""
        - "=SUM(D2:D4)"
      Sheet2:
      - [Name, Team, Rate]
      - [Ada, Sales, 20]
      - [Ben, Support, 18]
      - [Cleo, Sales, 31]
      - [Dev, Design, 27]
  open: [book.xlsx]
  plan:
  - {do: rename_sheet, sheet: Sheet2, name: Rota}
  - {do: swap_rows, first: Ada, second: Dev, sheet: Rota}
  - {do: save}
  expect:
    files:
      book.xlsx:
        Stock:
        - [Item, Price, Count, Value]
        - - Nails
          - 2
          - 10
          - "=B2*C2"
        - - Glue
          - 5
          - 3
          - "=B3*C3"
        - - Tape
          - 4
          - 8
          - "=B4*C4"
        - - Total
          - ""
          - ""
          - "=SUM(D2:D4)"
        Rota:
        - [Name, Team, Rate]
        - [Dev, Design, 27]
        - [Ben, Support, 18]
        - [Cleo, Sales, 31]
        - [Ada, Sales, 20]

- name: sheet-who-earns-most
  task: Who has the highest rate?
  files:
    book.xlsx:
      Sheet1:
      - - ""
        - ""
        - ""
        - ""
      - - ""
        - ""
        - ""
        - ""
      - - ""
        - Name
        - Team
        - Rate
      - - ""
        - Ada
        - Sales
        - 20
      - - ""
        - Ben
        - Support
        - 18
      - - ""
        - Cleo
        - Sales
        - 31
      - - ""
        - Dev
        - Design
        - 27
  open: [book.xlsx]
  plan:
  - {do: look_up, column: Name, where: Rate == max(table.Rate)}
  expect:
    answer: [Cleo]
    not_in_answer: [Ada, Dev]

- name: sheet-fill-formulas-and-total
  task: Fill Value with price times count as formulas, put their sum in D5, and save
  files:
    book.xlsx:
      Sheet1:
      - [Item, Price, Count, Value]
      - - Nails
        - 2
        - 10
        - ""
      - - Glue
        - 5
        - 3
        - ""
      - - Tape
        - 4
        - 8
        - ""
  open: [book.xlsx]
  plan:
  - do: write_formula
    column: Value
    formula: "=[Price]*[Count]"
  - do: write_formula
    cell: D5
    formula: "=SUM(D2:D4)"
  - {do: set_cell, cell: A5, value: Total}
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Item, Price, Count, Value]
        - - Nails
          - 2
          - 10
          - "=B2*C2"
        - - Glue
          - 5
          - 3
          - "=B3*C3"
        - - Tape
          - 4
          - 8
          - "=B4*C4"
        - - Total
          - ""
          - ""
          - "=SUM(D2:D4)"

- name: sheet-copy-block
  task: Copy the heads and the first two invoices to A8, and save
  files:
    book.xlsx:
      Sheet1:
      - [Client, Due, Amount, Status]
      - [Mira, 2031-06-30, 120, open]
      - [Otto, 2031-08-15, 75, open]
      - [Pia, 2031-05-02, 340, paid]
      - [Ravi, 2031-07-25, 60, open]
  open: [book.xlsx]
  plan:
  - {do: copy_cells, cells: 'A1:D3', to: A8}
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Client, Due, Amount, Status]
        - [Mira, 2031-06-30, 120, open]
        - [Otto, 2031-08-15, 75, open]
        - [Pia, 2031-05-02, 340, paid]
        - [Ravi, 2031-07-25, 60, open]
        - - ""
          - ""
          - ""
          - ""
        - - ""
          - ""
          - ""
          - ""
        - [Client, Due, Amount, Status]
        - [Mira, 2031-06-30, 120, open]
        - [Otto, 2031-08-15, 75, open]

- name: sheet-filter-open
  task: Show only the open invoices, deleting none, and save
  files:
    book.xlsx:
      Sheet1:
      - [Client, Due, Amount, Status]
      - [Mira, 2031-06-30, 120, open]
      - [Otto, 2031-08-15, 75, open]
      - [Pia, 2031-05-02, 340, paid]
      - [Ravi, 2031-07-25, 60, open]
  open: [book.xlsx]
  plan:
  - {do: filter_rows, where: Status == "open"}
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Client, Due, Amount, Status]
        - [Mira, 2031-06-30, 120, open]
        - [Otto, 2031-08-15, 75, open]
        - [Pia, 2031-05-02, 340, paid]
        - [Ravi, 2031-07-25, 60, open]

- name: sheet-raise-until-target
  task: Put the price of glue up by 1 at a time until the stock is worth at least 75, and save
  files:
    book.xlsx:
      Sheet1:
      - [Item, Price, Count, Value]
      - - Nails
        - 2
        - 10
        - "=B2*C2"
      - - Glue
        - 5
        - 3
        - "=B3*C3"
      - - Tape
        - 4
        - 8
        - "=B4*C4"
      - - Total
        - ""
        - ""
        - "=SUM(D2:D4)"
  open: [book.xlsx]
  plan:
  - repeat: 10
    until: worth >= 75
    steps:
    - do: update_rows
      set: {Price: Price + 1}
      where: Item == "Glue"
    - {do: summarize, how: sum, column: Value, into: worth}
  - {do: save}
  expect:
    files:
      book.xlsx:
        Sheet1:
        - [Item, Price, Count, Value]
        - - Nails
          - 2
          - 10
          - "=B2*C2"
        - - Glue
          - 8
          - 3
          - "=B3*C3"
        - - Tape
          - 4
          - 8
          - "=B4*C4"
        - - Total
          - ""
          - ""
          - "=SUM(D2:D4)"

- name: sheet-export-csv
  task: Export the members as members.csv, with their codes intact
  files:
    book.xlsx:
      Sheet1:
      - [Code, Name, Email]
      - - "00731"
        - Ada
        - ada@example.org
      - - "00042"
        - Ben
        - ben@example.org
      - - "00900"
        - Ada
        - ADA@example.org
  open: [book.xlsx]
  plan:
  - {do: export, path: ~/Documents/members.csv}
  expect:
    files:
      members.csv:
      - [Code, Name, Email]
      - - "00731"
        - Ada
        - ada@example.org
      - - "00042"
        - Ben
        - ben@example.org
      - - "00900"
        - Ada
        - ADA@example.org

- name: sheet-missing-column-after-good-step
  task: Raise all rates by 1, sort by Seniority, and save
  files:
    book.xlsx:
      Sheet1:
      - [Name, Team, Rate]
      - [Ada, Sales, 20]
      - [Ben, Support, 18]
      - [Cleo, Sales, 31]
      - [Dev, Design, 27]
  open: [book.xlsx]
  plan:
  - do: update_rows
    set: {Rate: Rate + 1}
  - do: sort_rows
    by: [Seniority]
  - {do: save}
  expect: {refused: true}

- name: sheet-column-a-formula-needs
  task: Delete the Price column, and save
  files:
    book.xlsx:
      Sheet1:
      - [Item, Price, Count, Value]
      - - Nails
        - 2
        - 10
        - "=B2*C2"
      - - Glue
        - 5
        - 3
        - "=B3*C3"
      - - Tape
        - 4
        - 8
        - "=B4*C4"
      - - Total
        - ""
        - ""
        - "=SUM(D2:D4)"
  open: [book.xlsx]
  plan:
  - {do: delete_column, column: Price}
  - {do: save}
  expect: {refused: true}

- name: text-whole-words
  task: Replace cat with dog, leaving longer words alone, and save
  files:
    notes.txt: |
      The cat sleeps.
      Cat food is in that category.
  open: [notes.txt]
  plan:
  - {do: replace_text, old: cat, new: dog}
  - {do: save}
  expect:
    files:
      notes.txt: |
        The dog sleeps.
        Dog food is in that category.

- name: text-keys-in-section
  task: Under [spare], set the port to 8081 and the label to reserve, and save
  files:
    notes.txt: |
      [main]
      port = 80
      [spare]
      port = 80  # fallback
      label = "old"
  open: [notes.txt]
  plan:
  - do: set_key
    key: port
    value: "8081"
    section: spare
  - {do: set_key, key: label, value: reserve, section: spare}
  - {do: save}
  expect:
    files:
      notes.txt: |
        [main]
        port = 80
        [spare]
        port = 8081  # fallback
        label = "reserve"

- name: text-tidy-guest-list
  task: Remove blank and repeated lines, sort the names below the first line, and save
  files:
    notes.txt: |
      Guests
      Zoe

      ben
      Ada
      Zoe

      Émile
  open: [notes.txt]
  plan:
  - {do: delete_lines, kind: blank}
  - {do: delete_lines, kind: duplicate}
  - do: sort_lines
    lines: "2-last"
  - {do: save}
  expect:
    files:
      notes.txt: |
        Guests
        Ada
        ben
        Émile
        Zoe

- name: text-sort-by-number
  task: Sort the parcels by weight, heaviest first, and save
  files:
    notes.txt: |
      Books 9 kg
      Desk 100 kg
      Chair 12 kg
  open: [notes.txt]
  plan:
  - {do: sort_lines, by: number, descending: true}
  - {do: save}
  expect:
    files:
      notes.txt: |
        Desk 100 kg
        Chair 12 kg
        Books 9 kg

- name: text-done-and-move
  task: Mark the toner as done, move it to the end, put the rent first, and save
  files:
    notes.txt: |
      call Ann
      order toner
      book room
      pay rent
  open: [notes.txt]
  plan:
  - {do: change_lines, containing: toner, suffix: ' - done'}
  - {do: move_lines, containing: toner, to: end}
  - {do: move_lines, containing: rent, to: start}
  - {do: save}
  expect:
    files:
      notes.txt: |
        pay rent
        call Ann
        book room
        order toner - done

- name: text-insert-two-places
  task: Put Monday on top, add two errands after the room, and save
  files:
    notes.txt: |
      call Ann
      order toner
      book room
      pay rent
  open: [notes.txt]
  plan:
  - do: insert_lines
    text: [print agenda, buy coffee]
    after: book room
  - {do: insert_lines, text: Monday, at: start}
  - {do: save}
  expect:
    files:
      notes.txt: |
        Monday
        call Ann
        order toner
        book room
        print agenda
        buy coffee
        pay rent

- name: text-strip-debug-lines
  task: Delete the DEBUG lines, add a last line with the number of errors, and save
  files:
    notes.txt: |
      INFO job 1
      INFO job 2
      INFO job 3
      DEBUG job 4
      INFO job 5
      INFO job 6
      INFO job 7
      DEBUG job 8
      ERROR job 9
      INFO job 10
      INFO job 11
      DEBUG job 12
      INFO job 13
      INFO job 14
      INFO job 15
      DEBUG job 16
      INFO job 17
      ERROR job 18
      INFO job 19
      DEBUG job 20
      INFO job 21
      INFO job 22
      INFO job 23
      DEBUG job 24
      INFO job 25
      INFO job 26
      ERROR job 27
      DEBUG job 28
      INFO job 29
      INFO job 30
      INFO job 31
      DEBUG job 32
      INFO job 33
      INFO job 34
      INFO job 35
      ERROR job 36
      INFO job 37
      INFO job 38
      INFO job 39
      DEBUG job 40
      INFO job 41
      INFO job 42
      INFO job 43
      DEBUG job 44
      ERROR job 45
      INFO job 46
      INFO job 47
      DEBUG job 48
      INFO job 49
      INFO job 50
      INFO job 51
      DEBUG job 52
      INFO job 53
      ERROR job 54
      INFO job 55
      DEBUG job 56
      INFO job 57
      INFO job 58
      INFO job 59
      DEBUG job 60
  open: [notes.txt]
  plan:
  - {do: delete_lines, containing: DEBUG, which: all}
  - {do: count_text, text: ERROR, unit: lines, into: errors}
  - {do: insert_lines, text: 'Failures: {errors}'}
  - {do: save}
  expect:
    files:
      notes.txt: |
        INFO job 1
        INFO job 2
        INFO job 3
        INFO job 5
        INFO job 6
        INFO job 7
        ERROR job 9
        INFO job 10
        INFO job 11
        INFO job 13
        INFO job 14
        INFO job 15
        INFO job 17
        ERROR job 18
        INFO job 19
        INFO job 21
        INFO job 22
        INFO job 23
        INFO job 25
        INFO job 26
        ERROR job 27
        INFO job 29
        INFO job 30
        INFO job 31
        INFO job 33
        INFO job 34
        INFO job 35
        ERROR job 36
        INFO job 37
        INFO job 38
        INFO job 39
        INFO job 41
        INFO job 42
        INFO job 43
        ERROR job 45
        INFO job 46
        INFO job 47
        INFO job 49
        INFO job 50
        INFO job 51
        INFO job 53
        ERROR job 54
        INFO job 55
        INFO job 57
        INFO job 58
        INFO job 59
        Failures: 6

- name: text-find-mentions
  task: Which lines mention Ann?
  files:
    notes.txt: |
      Ann sends the quote
      Annual review in May
      Ben books lunch
      Ask Ann about keys
  open: [notes.txt]
  plan:
  - {do: find_lines, containing: Ann}
  expect:
    answer: [quote, keys]
    not_in_answer: [review, lunch]

- name: text-fix-case
  task: Put the first line in title case and acme in capitals, and save
  files:
    notes.txt: |
      weekly sales notes
      We met acme.
      Acme will sign.
  open: [notes.txt]
  plan:
  - do: change_case
    to: title
    lines: "1"
  - {do: change_case, to: upper, text: acme, which: all}
  - {do: save}
  expect:
    files:
      notes.txt: |
        Weekly Sales Notes
        We met ACME.
        ACME will sign.

- name: text-add-up-expenses
  task: What do these expenses add up to?
  files:
    notes.txt: |
      Taxi 18.50
      Lunch 12.25
      Hotel 96
  open: [notes.txt]
  plan:
  - {do: read_text, into: body}
  - {let: spent, be: 'sum([number(l) for l in lines(body) if not empty(l)])'}
  - {answer: 'They come to {spent}'}
  expect:
    answer: [126.75]

- name: text-try-then-add
  task: Mark the stamps as urgent, or add "buy stamps" if there is no such line, and save
  files:
    notes.txt: |
      call Ann
      order toner
      book room
      pay rent
  open: [notes.txt]
  plan:
  - try:
    - {do: change_lines, containing: stamps, prefix: 'URGENT '}
    else:
    - {do: insert_lines, text: buy stamps}
  - {do: save}
  expect:
    files:
      notes.txt: |
        call Ann
        order toner
        book room
        pay rent
        buy stamps

- name: text-type-over-and-save-by-menu
  task: Replace the whole note with "Back on Monday", and save from the File menu
  files:
    notes.txt: |
      Out for lunch
  open: [notes.txt]
  plan:
  - {do: type, text: Back on Monday, place: whole}
  - do: choose_menu
    path: [File, Save]
  - {do: save}
  expect:
    files:
      notes.txt: |
        Back on Monday

- name: text-copy-before-change
  task: Save a copy as old.txt, then change Ann to Mira in the original, and save
  files:
    notes.txt: |
      call Ann
      order toner
      book room
      pay rent
  open: [notes.txt]
  plan:
  - {do: save, path: old.txt, copy: true}
  - {do: replace_text, old: Ann, new: Mira}
  - {do: save}
  expect:
    files:
      old.txt: |
        call Ann
        order toner
        book room
        pay rent
      notes.txt: |
        call Mira
        order toner
        book room
        pay rent

- name: text-missing-line-after-good-step
  task: Change Ann to Mira, delete the line about the plumber, and save
  files:
    notes.txt: |
      call Ann
      order toner
      book room
      pay rent
  open: [notes.txt]
  plan:
  - {do: replace_text, old: Ann, new: Mira}
  - {do: delete_lines, containing: plumber}
  - {do: save}
  expect: {refused: true}

- name: writer-rename-firm
  task: Replace Acme with Birchwood, keeping the formatting, and save
  files:
    report.odt: ['# Office move', We hired **Acme** for *spring 2030*., '## Costs', The budget for 2030 is __fixed__., Payment
        is due today by transfer., '## Tasks', '- Pack **fragile** things', '- Label boxes', '- Return *all* keys', Thanks
        to Acme for the help.]
  open: [report.odt]
  plan:
  - {do: replace_text, old: Acme, new: Birchwood, which: all}
  - {do: save}
  expect:
    files:
      report.odt: ['# Office move', We hired **Birchwood** for *spring 2030*., '## Costs', The budget for 2030 is __fixed__.,
        Payment is due today by transfer., '## Tasks', '- Pack **fragile** things', '- Label boxes', '- Return *all* keys',
        Thanks to Birchwood for the help.]

- name: writer-year-in-section
  task: Under Costs only, change 2030 to 2031, and save
  files:
    report.odt: ['# Office move', We hired **Acme** for *spring 2030*., '## Costs', The budget for 2030 is __fixed__., Payment
        is due today by transfer., '## Tasks', '- Pack **fragile** things', '- Label boxes', '- Return *all* keys', Thanks
        to Acme for the help.]
  open: [report.odt]
  plan:
  - do: replace_text
    old: "2030"
    new: "2031"
    section: Costs
  - {do: save}
  expect:
    files:
      report.odt: ['# Office move', We hired **Acme** for *spring 2030*., '## Costs', The budget for 2031 is __fixed__., Payment
          is due today by transfer., '## Tasks', '- Pack **fragile** things', '- Label boxes', '- Return *all* keys', Thanks
          to Acme for the help.]

- name: writer-bold-and-plain
  task: Make "due today" bold, take the underline off "fixed", and save
  files:
    report.odt: ['# Office move', We hired **Acme** for *spring 2030*., '## Costs', The budget for 2030 is __fixed__., Payment
        is due today by transfer., '## Tasks', '- Pack **fragile** things', '- Label boxes', '- Return *all* keys', Thanks
        to Acme for the help.]
  open: [report.odt]
  plan:
  - {do: format_text, style: bold, text: due today}
  - {do: format_text, style: underline, text: fixed, remove: true}
  - {do: save}
  expect:
    files:
      report.odt: ['# Office move', We hired **Acme** for *spring 2030*., '## Costs', The budget for 2030 is fixed., Payment
          is **due today** by transfer., '## Tasks', '- Pack **fragile** things', '- Label boxes', '- Return *all* keys',
        Thanks to Acme for the help.]

- name: writer-give-structure
  task: Make the first line a heading and the three supplies a bulleted list, and save
  files:
    report.odt: [Supplies, 'Order these **now**:', Paper, Blue *gel* pens, Staples, Ask Mira first.]
  open: [report.odt]
  plan:
  - do: format_text
    style: heading1
    lines: "1"
  - do: format_text
    style: bullets
    lines: "3-5"
  - {do: save}
  expect:
    files:
      report.odt: ['# Supplies', 'Order these **now**:', '- Paper', '- Blue *gel* pens', '- Staples', Ask Mira first.]

- name: writer-insert-list-item
  task: Add the task "Book the lift" after "Label boxes", and save
  files:
    report.odt: ['# Office move', We hired **Acme** for *spring 2030*., '## Costs', The budget for 2030 is __fixed__., Payment
        is due today by transfer., '## Tasks', '- Pack **fragile** things', '- Label boxes', '- Return *all* keys', Thanks
        to Acme for the help.]
  open: [report.odt]
  plan:
  - {do: insert_lines, text: Book the lift, after: Label boxes}
  - {do: save}
  expect:
    files:
      report.odt: ['# Office move', We hired **Acme** for *spring 2030*., '## Costs', The budget for 2030 is __fixed__., Payment
          is due today by transfer., '## Tasks', '- Pack **fragile** things', '- Label boxes', '- Book the lift', '- Return
          *all* keys', Thanks to Acme for the help.]

- name: writer-move-and-delete
  task: Make the keys the first task, delete the paragraph on payment, and save
  files:
    report.odt: ['# Office move', We hired **Acme** for *spring 2030*., '## Costs', The budget for 2030 is __fixed__., Payment
        is due today by transfer., '## Tasks', '- Pack **fragile** things', '- Label boxes', '- Return *all* keys', Thanks
        to Acme for the help.]
  open: [report.odt]
  plan:
  - {do: move_lines, containing: keys, before: Pack}
  - {do: delete_lines, containing: Payment}
  - {do: save}
  expect:
    files:
      report.odt: ['# Office move', We hired **Acme** for *spring 2030*., '## Costs', The budget for 2030 is __fixed__., '##
          Tasks', '- Return *all* keys', '- Pack **fragile** things', '- Label boxes', Thanks to Acme for the help.]

- name: writer-sort-list
  task: Sort the three tasks alphabetically with their formatting, and save
  files:
    report.odt: ['# Office move', We hired **Acme** for *spring 2030*., '## Costs', The budget for 2030 is __fixed__., Payment
        is due today by transfer., '## Tasks', '- Pack **fragile** things', '- Label boxes', '- Return *all* keys', Thanks
        to Acme for the help.]
  open: [report.odt]
  plan:
  - do: sort_lines
    lines: "7-9"
  - {do: save}
  expect:
    files:
      report.odt: ['# Office move', We hired **Acme** for *spring 2030*., '## Costs', The budget for 2030 is __fixed__., Payment
          is due today by transfer., '## Tasks', '- Label boxes', '- Pack **fragile** things', '- Return *all* keys', Thanks
          to Acme for the help.]

- name: writer-export-pdf
  task: Export the report as move.pdf
  files:
    report.odt: ['# Office move', We hired **Acme** for *spring 2030*., '## Costs', The budget for 2030 is __fixed__., Payment
        is due today by transfer., '## Tasks', '- Pack **fragile** things', '- Label boxes', '- Return *all* keys', Thanks
        to Acme for the help.]
  open: [report.odt]
  plan:
  - {do: export, path: ~/Documents/move.pdf}
  expect:
    files:
      move.pdf:
        words: [Acme, budget, keys]

- name: writer-read-section
  task: What does the report say under Costs?
  files:
    report.odt: ['# Office move', We hired **Acme** for *spring 2030*., '## Costs', The budget for 2030 is __fixed__., Payment
        is due today by transfer., '## Tasks', '- Pack **fragile** things', '- Label boxes', '- Return *all* keys', Thanks
        to Acme for the help.]
  open: [report.odt]
  plan:
  - {do: read_text, section: Costs}
  expect:
    answer: [budget, transfer]
    not_in_answer: [boxes, hired]

- name: writer-fill-letter
  task: Fill in the letter for Mira and 14 May, add a reminder if it mentions a deposit, and save
  files:
    report.odt: ['# Booking', 'Dear **GUESTNAME**,', We expect you on *ARRIVALDAY*., A deposit is needed.]
  open: [report.odt]
  plan:
  - {do: replace_text, old: GUESTNAME, new: Mira, case: any}
  - do: replace_text
    old: ARRIVALDAY
    new: "14 May"
    case: any
  - {do: count_text, text: deposit, into: hits}
  - if: hits > 0
    then:
    - {do: insert_lines, text: Please pay within a week.}
  - {do: save}
  expect:
    files:
      report.odt: ['# Booking', 'Dear **Mira**,', We expect you on *14 May*., A deposit is needed., Please pay within a week.]

- name: slides-add-agenda
  task: Insert an Agenda as slide 2 that lists the titles of the later slides, and save
  files:
    talk.odp:
    - [Welcome, Plan for 2030]
    - [Goals, Grow sales, Hire two people]
    - [Draft costs, Rent, Travel]
    - [Timeline, Start in May 2030]
    - [Draft risks, Late parts]
  open: [talk.odp]
  plan:
  - {do: read_slides, into: deck}
  - {let: topics, be: '[s.title for s in deck if s.number > 1]'}
  - do: add_slide
    title: Agenda
    text: '{topics}'
    at: "2"
  - {do: save}
  expect:
    files:
      talk.odp:
      - [Welcome, Plan for 2030]
      - [Agenda, Goals, Draft costs, Timeline, Draft risks]
      - [Goals, Grow sales, Hire two people]
      - [Draft costs, Rent, Travel]
      - [Timeline, Start in May 2030]
      - [Draft risks, Late parts]

- name: slides-delete-drafts
  task: Delete every slide whose title starts with Draft, and save
  files:
    talk.odp:
    - [Welcome, Plan for 2030]
    - [Goals, Grow sales, Hire two people]
    - [Draft costs, Rent, Travel]
    - [Timeline, Start in May 2030]
    - [Draft risks, Late parts]
  open: [talk.odp]
  plan:
  - {do: read_slides, into: deck}
  - for_each: s
    in: deck
    where: startswith(s.title, "Draft")
    steps:
    - {do: delete_slide, slide: '{s.title}'}
  - {do: save}
  expect:
    files:
      talk.odp:
      - [Welcome, Plan for 2030]
      - [Goals, Grow sales, Hire two people]
      - [Timeline, Start in May 2030]

- name: slides-reorder
  task: Make Timeline the second slide, and save
  files:
    talk.odp:
    - [Welcome, Plan for 2030]
    - [Goals, Grow sales, Hire two people]
    - [Draft costs, Rent, Travel]
    - [Timeline, Start in May 2030]
    - [Draft risks, Late parts]
  open: [talk.odp]
  plan:
  - do: move_slide
    slide: Timeline
    to: "2"
  - {do: save}
  expect:
    files:
      talk.odp:
      - [Welcome, Plan for 2030]
      - [Timeline, Start in May 2030]
      - [Goals, Grow sales, Hire two people]
      - [Draft costs, Rent, Travel]
      - [Draft risks, Late parts]

- name: slides-duplicate-and-rewrite
  task: Copy Goals to the end as "Next year", with the points Open a shop and Train staff, and save
  files:
    talk.odp:
    - [Welcome, Plan for 2030]
    - [Goals, Grow sales, Hire two people]
    - [Draft costs, Rent, Travel]
    - [Timeline, Start in May 2030]
    - [Draft risks, Late parts]
  open: [talk.odp]
  plan:
  - {do: duplicate_slide, slide: Goals, to: end}
  - do: set_slide
    slide: last
    title: Next year
    text: [Open a shop, Train staff]
  - {do: save}
  expect:
    files:
      talk.odp:
      - [Welcome, Plan for 2030]
      - [Goals, Grow sales, Hire two people]
      - [Draft costs, Rent, Travel]
      - [Timeline, Start in May 2030]
      - [Draft risks, Late parts]
      - [Next year, Open a shop, Train staff]

- name: slides-replace-year
  task: Change 2030 to 2031 on all slides, and save
  files:
    talk.odp:
    - [Welcome, Plan for 2030]
    - [Goals, Grow sales, Hire two people]
    - [Draft costs, Rent, Travel]
    - [Timeline, Start in May 2030]
    - [Draft risks, Late parts]
  open: [talk.odp]
  plan:
  - do: replace_text
    old: "2030"
    new: "2031"
    which: all
  - {do: save}
  expect:
    files:
      talk.odp:
      - [Welcome, Plan for 2031]
      - [Goals, Grow sales, Hire two people]
      - [Draft costs, Rent, Travel]
      - [Timeline, Start in May 2031]
      - [Draft risks, Late parts]

- name: slides-which-slide
  task: What is the title of the slide that mentions travel?
  files:
    talk.odp:
    - [Welcome, Plan for 2030]
    - [Goals, Grow sales, Hire two people]
    - [Draft costs, Rent, Travel]
    - [Timeline, Start in May 2030]
    - [Draft risks, Late parts]
  open: [talk.odp]
  plan:
  - {do: read_slides, into: deck}
  - {let: found, be: '[s.title for s in deck if "travel" in s.text]'}
  - {answer: '{first(found)}'}
  expect:
    answer: [Draft costs]
    not_in_answer: [Goals, risks]

- name: slides-add-point
  task: Add the point Insurance after Rent on the costs slide, and save
  files:
    talk.odp:
    - [Welcome, Plan for 2030]
    - [Goals, Grow sales, Hire two people]
    - [Draft costs, Rent, Travel]
    - [Timeline, Start in May 2030]
    - [Draft risks, Late parts]
  open: [talk.odp]
  plan:
  - {do: insert_lines, text: Insurance, after: Rent, section: Draft costs}
  - {do: save}
  expect:
    files:
      talk.odp:
      - [Welcome, Plan for 2030]
      - [Goals, Grow sales, Hire two people]
      - [Draft costs, Rent, Insurance, Travel]
      - [Timeline, Start in May 2030]
      - [Draft risks, Late parts]

- name: files-move-forty-scans
  task: Move all scans into a new folder Scans
  files: {'scan-{1..40}.txt': x, todo.txt: keep}
  open: [.]
  plan:
  - {do: move_files, names: scan-*.txt, to: Scans, create: true}
  expect:
    files: {'scan-{1..40}.txt': null, 'Scans/scan-{1..40}.txt': x}

- name: files-bin-old-logs
  task: Bin the logs that are over 30 days old
  files:
    march.log: {text: a, days_old: 90}
    june.log: {text: b, days_old: 3}
    lease.txt: {text: c, days_old: 400}
  open: [.]
  plan:
  - {do: bin_files, names: '*.log', where: Age > 30}
  expect:
    files: {march.log: null}

- name: files-sort-by-type
  task: Sort the files into folders by type
  files: {a.txt: a, b.md: b, c.txt: c}
  open: [.]
  plan:
  - {do: sort_into_folders, by: upper(Extension)}
  expect:
    files: {a.txt: null, TXT/a.txt: a, b.md: null, MD/b.md: b, c.txt: null, TXT/c.txt: c}

- name: files-sort-by-client
  task: File the quotes by the client before the dash
  files: {Mira-roof.txt: a, Otto-door.txt: b, Mira-wall.txt: c, readme.md: d}
  open: [.]
  plan:
  - {do: sort_into_folders, names: '*.txt', by: 'first(split(Stem, ''-''))'}
  expect:
    files: {Mira-roof.txt: null, Mira/Mira-roof.txt: a, Otto-door.txt: null, Otto/Otto-door.txt: b, Mira-wall.txt: null, Mira/Mira-wall.txt: c}

- name: files-number-photos
  task: Number the photos as photo-01 and on, in the order of their names
  files: {beach.jpg: b, alps.png: a, city.jpg: c, trip.txt: t}
  open: [.]
  plan:
  - {do: rename_files, where: Kind == 'image', to: '''photo-'' + pad(row_number(row), 2) + ''.'' + Extension'}
  expect:
    files: {alps.png: null, photo-01.png: a, beach.jpg: null, photo-02.jpg: b, city.jpg: null, photo-03.jpg: c}

- name: files-back-up-and-rename
  task: Copy draft.txt to Backup, then call the original "final offer.txt"
  files:
    draft.txt: offer
    Backup/: ""
  open: [.]
  plan:
  - {do: copy_files, names: draft.txt, to: Backup}
  - {do: rename_file, name: draft.txt, to: final offer.txt}
  expect:
    files: {draft.txt: null, Backup/draft.txt: offer, final offer.txt: offer}

- name: files-folder-per-person
  task: Make folders for Ada and Ben, each with a copy of the checklist, and a note status.txt that says ready
  files: {checklist.txt: badge}
  open: [.]
  plan:
  - for_each: who
    in: '["Ada", "Ben"]'
    steps:
    - {do: create_folder, names: '{who}'}
    - {do: copy_files, names: checklist.txt, to: '{who}'}
  - {do: create_file, name: status.txt, text: ready}
  expect:
    files: {Ada/checklist.txt: badge, Ben/checklist.txt: badge, status.txt: ready}

- name: files-count-deep
  task: How many PDFs are here, with the subfolders?
  files: {'bill-{1..9}.pdf': x, 'Old/bill-{1..14}.pdf': x, Old/note.txt: n}
  open: [.]
  plan:
  - {do: count_files, names: '*.pdf', deep: true}
  expect:
    answer: [23]

- name: files-list-large-to-csv
  task: Write the names and sizes of the files over 1 MB to large.csv, smallest first
  files:
    film.mp4: {bytes: 3000000}
    song.mp3: {bytes: 2000000}
    note.txt: n
  open: [.]
  plan:
  - {do: list_files, where: Size > 1000000, into: large}
  - {let: ranked, be: 'sorted(large, "Size")'}
  - do: save_table
    rows: '{ranked}'
    path: ~/Documents/large.csv
    columns: [Name, Size]
  expect:
    files:
      large.csv:
      - [Name, Size]
      - - song.mp3
        - "2000000"
      - - film.mp4
        - "3000000"

- name: files-archive-if-many
  task: If there are more than three memos, move them to Archive; otherwise just say how many there are
  files:
    memo-{1..2}.txt: m
    Archive/: ""
  open: [.]
  plan:
  - {do: count_files, names: memo-*.txt, into: memos}
  - if: memos > 3
    then:
    - {do: move_files, names: memo-*.txt, to: Archive}
    else:
    - {answer: 'Only {memos} memos'}
  expect:
    answer: [2]

- name: files-overwrite-after-good-step
  task: Rename a.txt to minutes.txt, and move plan.txt to Old
  files: {a.txt: a, plan.txt: new, Old/plan.txt: old}
  open: [.]
  plan:
  - {do: rename_file, name: a.txt, to: minutes.txt}
  - {do: move_files, names: plan.txt, to: Old}
  expect: {refused: true}

- name: files-missing-file
  task: Make a folder Taxes and move receipt.txt into it
  files: {lease.txt: a}
  open: [.]
  plan:
  - {do: create_folder, names: Taxes}
  - {do: move_files, names: receipt.txt, to: Taxes}
  expect: {refused: true}

- name: web-order-form
  task: Order 3 blue mugs for Ada, gift wrapped and without the newsletter
  files:
    page1.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Mug order</title></head><body>
      <h1>Mug order</h1>
      <form method="post" action="/send">
      <p><label for="name">Name</label> <input id="name" name="name" type="text"></p>
      <p><label for="quantity">Quantity</label> <input id="quantity" name="quantity" type="number"></p>
      <p><label for="colour">Colour</label> <select id="colour" name="colour"><option>Red</option><option>Blue</option></select></p>
      <p><label for="gift_wrap">Gift wrap</label> <input id="gift_wrap" name="gift_wrap" type="checkbox" value="yes"></p>
      <p><label for="newsletter">Newsletter</label> <input id="newsletter" name="newsletter" type="checkbox" value="yes" checked></p>
      <button type="submit">Place order</button></form>
      </body></html>
  open: [page1.html]
  plan:
  - do: fill_form
    values:
      Name: Ada
      Quantity: "3"
  - {do: choose, option: Blue, within: Colour}
  - {do: tick, target: Gift wrap}
  - {do: untick, target: Newsletter}
  - {do: submit, button: Place order}
  expect:
    received:
    - name: Ada
      quantity: "3"
      colour: Blue
      gift_wrap: 'yes'

- name: web-book-room
  task: Book the Garden room for 26 July 2031 at 14:30 on cost centre 00731
  files:
    page1.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Room booking</title></head><body>
      <h1>Room booking</h1>
      <form method="post" action="/send">
      <p><label for="room">Room</label> <select id="room" name="room"><option>Attic</option><option>Garden</option></select></p>
      <p><label for="date">Date</label> <input id="date" name="date" type="date"></p>
      <p><label for="start">Start</label> <input id="start" name="start" type="time"></p>
      <p><label for="cost_centre">Cost centre</label> <input id="cost_centre" name="cost_centre" type="text"></p>
      <button type="submit">Send</button></form>
      </body></html>
  open: [page1.html]
  plan:
  - {do: set_field, field: Room, value: Garden}
  - do: set_field
    field: Date
    value: "2031-07-26"
  - do: set_field
    field: Start
    value: "14:30"
  - do: set_field
    field: Cost centre
    value: "00731"
  - {do: submit}
  expect:
    received:
    - room: Garden
      date: "2031-07-26"
      start: "14:30"
      cost_centre: "00731"

- name: web-read-form
  task: What does this form say? Do not send it
  files:
    page1.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Profile</title></head><body>
      <h1>Profile</h1>
      <form method="post" action="/send">
      <p><label for="name">Name</label> <input id="name" name="name" type="text" value="Mira"></p>
      <p><label for="city">City</label> <input id="city" name="city" type="text" value="Leeds"></p>
      <p><label for="seats">Seats</label> <input id="seats" name="seats" type="number" value="4"></p>
      <button type="submit">Send</button></form>
      </body></html>
  open: [page1.html]
  plan:
  - {do: read_form}
  expect:
    answer: [Mira, Leeds, 4]
    received: []

- name: web-two-more-seats
  task: Add two to the seats in my profile, and send it
  files:
    page1.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Profile</title></head><body>
      <h1>Profile</h1>
      <form method="post" action="/send">
      <p><label for="name">Name</label> <input id="name" name="name" type="text" value="Mira"></p>
      <p><label for="city">City</label> <input id="city" name="city" type="text" value="Leeds"></p>
      <p><label for="seats">Seats</label> <input id="seats" name="seats" type="number" value="4"></p>
      <button type="submit">Send</button></form>
      </body></html>
  open: [page1.html]
  plan:
  - {do: read_form, into: profile}
  - {do: set_field, field: Seats, value: '{number(profile.Seats) + 2}'}
  - {do: submit}
  expect:
    received:
    - name: Mira
      city: Leeds
      seats: "6"

- name: web-sum-three-pages
  task: What do the unpaid invoices on all pages add up to?
  files:
    page1.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Invoices</title></head><body>
      <h1>Invoices</h1>
      <table>
      <tr><th>Invoice</th><th>Client</th><th>Amount</th><th>Status</th></tr>
      <tr><td>A101</td><td>Mira</td><td>120</td><td>Unpaid</td></tr>
      <tr><td>A102</td><td>Otto</td><td>75</td><td>Paid</td></tr>
      <tr><td>A103</td><td>Pia</td><td>340</td><td>Paid</td></tr>
      </table>
      <p><a href="page2.html">Next</a></p>
      </body></html>
    page2.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Invoices</title></head><body>
      <h1>Invoices</h1>
      <table>
      <tr><th>Invoice</th><th>Client</th><th>Amount</th><th>Status</th></tr>
      <tr><td>A104</td><td>Ravi</td><td>60</td><td>Unpaid</td></tr>
      <tr><td>A105</td><td>Sven</td><td>210</td><td>Unpaid</td></tr>
      <tr><td>A106</td><td>Tara</td><td>99</td><td>Paid</td></tr>
      </table>
      <p><a href="page3.html">Next</a></p>
      </body></html>
    page3.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Invoices</title></head><body>
      <h1>Invoices</h1>
      <table>
      <tr><th>Invoice</th><th>Client</th><th>Amount</th><th>Status</th></tr>
      <tr><td>A107</td><td>Uma</td><td>15</td><td>Paid</td></tr>
      <tr><td>A108</td><td>Vik</td><td>180</td><td>Unpaid</td></tr>
      <tr><td>A109</td><td>Wanda</td><td>44</td><td>Paid</td></tr>
      </table>
      </body></html>
  open: [page1.html]
  plan:
  - {do: read_list, where: Status == 'Unpaid', pages: all, into: due}
  - {answer: 'Unpaid: {sum(due.Amount)}'}
  expect:
    answer: [570]

- name: web-remind-two-pages
  task: Send a reminder for each unpaid invoice over 100, on both pages
  files:
    page1.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Invoices</title></head><body>
      <h1>Invoices</h1>
      <table>
      <tr><th>Invoice</th><th>Client</th><th>Amount</th><th>Status</th><th>Action</th></tr>
      <tr><td>A101</td><td>Mira</td><td>120</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A101"><button>Remind</button></form></td></tr>
      <tr><td>A102</td><td>Otto</td><td>75</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A102"><button>Remind</button></form></td></tr>
      <tr><td>A103</td><td>Pia</td><td>340</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A103"><button>Remind</button></form></td></tr>
      <tr><td>A104</td><td>Ravi</td><td>60</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A104"><button>Remind</button></form></td></tr>
      <tr><td>A105</td><td>Sven</td><td>210</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A105"><button>Remind</button></form></td></tr>
      </table>
      <p><a href="page2.html">Next</a></p>
      </body></html>
    page2.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Invoices</title></head><body>
      <h1>Invoices</h1>
      <table>
      <tr><th>Invoice</th><th>Client</th><th>Amount</th><th>Status</th><th>Action</th></tr>
      <tr><td>A106</td><td>Tara</td><td>99</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A106"><button>Remind</button></form></td></tr>
      <tr><td>A107</td><td>Uma</td><td>15</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A107"><button>Remind</button></form></td></tr>
      <tr><td>A108</td><td>Vik</td><td>180</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A108"><button>Remind</button></form></td></tr>
      <tr><td>A109</td><td>Wanda</td><td>44</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A109"><button>Remind</button></form></td></tr>
      </table>
      </body></html>
  open: [page1.html]
  plan:
  - {do: click_in_rows, button: Remind, where: Status == 'Unpaid' and Amount > 100, pages: all}
  expect:
    received:
    - {id: A101}
    - {id: A105}
    - {id: A108}

- name: web-remind-one-client
  task: Send a reminder to Ravi only
  files:
    page1.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Invoices</title></head><body>
      <h1>Invoices</h1>
      <table>
      <tr><th>Invoice</th><th>Client</th><th>Amount</th><th>Status</th><th>Action</th></tr>
      <tr><td>A101</td><td>Mira</td><td>120</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A101"><button>Remind</button></form></td></tr>
      <tr><td>A102</td><td>Otto</td><td>75</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A102"><button>Remind</button></form></td></tr>
      <tr><td>A103</td><td>Pia</td><td>340</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A103"><button>Remind</button></form></td></tr>
      <tr><td>A104</td><td>Ravi</td><td>60</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A104"><button>Remind</button></form></td></tr>
      <tr><td>A105</td><td>Sven</td><td>210</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A105"><button>Remind</button></form></td></tr>
      <tr><td>A106</td><td>Tara</td><td>99</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A106"><button>Remind</button></form></td></tr>
      <tr><td>A107</td><td>Uma</td><td>15</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A107"><button>Remind</button></form></td></tr>
      <tr><td>A108</td><td>Vik</td><td>180</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A108"><button>Remind</button></form></td></tr>
      <tr><td>A109</td><td>Wanda</td><td>44</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A109"><button>Remind</button></form></td></tr>
      </table>
      </body></html>
  open: [page1.html]
  plan:
  - {do: click_in_rows, button: Remind, where: Client == 'Ravi'}
  expect:
    received:
    - {id: A104}

- name: web-approve-cards
  task: Approve the leave requests of at most three days
  files:
    page1.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Leave requests</title></head><body>
      <h1>Leave requests</h1>
      <article style="border:1px solid;margin:6px"><h2>Ada</h2><p>Team: Sales</p><p>Days: 2</p><form method="post" action="/act"><input type="hidden" name="id" value="Ada"><button>Approve</button></form></article>
      <article style="border:1px solid;margin:6px"><h2>Ben</h2><p>Team: Support</p><p>Days: 9</p><form method="post" action="/act"><input type="hidden" name="id" value="Ben"><button>Approve</button></form></article>
      <article style="border:1px solid;margin:6px"><h2>Cleo</h2><p>Team: Design</p><p>Days: 3</p><form method="post" action="/act"><input type="hidden" name="id" value="Cleo"><button>Approve</button></form></article>
      <article style="border:1px solid;margin:6px"><h2>Dev</h2><p>Team: Sales</p><p>Days: 12</p><form method="post" action="/act"><input type="hidden" name="id" value="Dev"><button>Approve</button></form></article>
      </body></html>
  open: [page1.html]
  plan:
  - {do: click_in_rows, button: Approve, where: Days <= 3}
  expect:
    received:
    - {id: Ada}
    - {id: Cleo}

- name: web-read-cards
  task: Who in Sales has asked for leave?
  files:
    page1.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Leave requests</title></head><body>
      <h1>Leave requests</h1>
      <article style="border:1px solid;margin:6px"><h2>Ada</h2><p>Team: Sales</p><p>Days: 2</p><form method="post" action="/act"><input type="hidden" name="id" value="Ada"><button>Approve</button></form></article>
      <article style="border:1px solid;margin:6px"><h2>Ben</h2><p>Team: Support</p><p>Days: 9</p><form method="post" action="/act"><input type="hidden" name="id" value="Ben"><button>Approve</button></form></article>
      <article style="border:1px solid;margin:6px"><h2>Cleo</h2><p>Team: Design</p><p>Days: 3</p><form method="post" action="/act"><input type="hidden" name="id" value="Cleo"><button>Approve</button></form></article>
      <article style="border:1px solid;margin:6px"><h2>Dev</h2><p>Team: Sales</p><p>Days: 12</p><form method="post" action="/act"><input type="hidden" name="id" value="Dev"><button>Approve</button></form></article>
      </body></html>
  open: [page1.html]
  plan:
  - {do: read_list, where: Team == 'Sales'}
  expect:
    answer: [Ada, Dev]
    not_in_answer: [Ben, Cleo]
    received: []

- name: web-missing-column
  task: Send a reminder for each invoice whose Priority is High
  files:
    page1.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Invoices</title></head><body>
      <h1>Invoices</h1>
      <table>
      <tr><th>Invoice</th><th>Client</th><th>Amount</th><th>Status</th><th>Action</th></tr>
      <tr><td>A101</td><td>Mira</td><td>120</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A101"><button>Remind</button></form></td></tr>
      <tr><td>A102</td><td>Otto</td><td>75</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A102"><button>Remind</button></form></td></tr>
      <tr><td>A103</td><td>Pia</td><td>340</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A103"><button>Remind</button></form></td></tr>
      <tr><td>A104</td><td>Ravi</td><td>60</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A104"><button>Remind</button></form></td></tr>
      <tr><td>A105</td><td>Sven</td><td>210</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A105"><button>Remind</button></form></td></tr>
      <tr><td>A106</td><td>Tara</td><td>99</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A106"><button>Remind</button></form></td></tr>
      <tr><td>A107</td><td>Uma</td><td>15</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A107"><button>Remind</button></form></td></tr>
      <tr><td>A108</td><td>Vik</td><td>180</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A108"><button>Remind</button></form></td></tr>
      <tr><td>A109</td><td>Wanda</td><td>44</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A109"><button>Remind</button></form></td></tr>
      </table>
      </body></html>
  open: [page1.html]
  plan:
  - {do: click_in_rows, button: Remind, where: Priority == 'High'}
  expect:
    refused: true
    received: []

- name: two-web-to-csv
  task: Save the unpaid invoices of all pages as unpaid.csv
  files:
    page1.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Invoices</title></head><body>
      <h1>Invoices</h1>
      <table>
      <tr><th>Invoice</th><th>Client</th><th>Amount</th><th>Status</th></tr>
      <tr><td>A101</td><td>Mira</td><td>120</td><td>Unpaid</td></tr>
      <tr><td>A102</td><td>Otto</td><td>75</td><td>Paid</td></tr>
      <tr><td>A103</td><td>Pia</td><td>340</td><td>Paid</td></tr>
      </table>
      <p><a href="page2.html">Next</a></p>
      </body></html>
    page2.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Invoices</title></head><body>
      <h1>Invoices</h1>
      <table>
      <tr><th>Invoice</th><th>Client</th><th>Amount</th><th>Status</th></tr>
      <tr><td>A104</td><td>Ravi</td><td>60</td><td>Unpaid</td></tr>
      <tr><td>A105</td><td>Sven</td><td>210</td><td>Unpaid</td></tr>
      <tr><td>A106</td><td>Tara</td><td>99</td><td>Paid</td></tr>
      </table>
      <p><a href="page3.html">Next</a></p>
      </body></html>
    page3.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Invoices</title></head><body>
      <h1>Invoices</h1>
      <table>
      <tr><th>Invoice</th><th>Client</th><th>Amount</th><th>Status</th></tr>
      <tr><td>A107</td><td>Uma</td><td>15</td><td>Paid</td></tr>
      <tr><td>A108</td><td>Vik</td><td>180</td><td>Unpaid</td></tr>
      <tr><td>A109</td><td>Wanda</td><td>44</td><td>Paid</td></tr>
      </table>
      </body></html>
  open: [page1.html]
  plan:
  - {do: read_list, where: Status == 'Unpaid', into: due}
  - {do: save_table, rows: '{due}', path: ~/Documents/unpaid.csv}
  expect:
    files:
      unpaid.csv:
      - [Invoice, Client, Amount, Status]
      - - A101
        - Mira
        - "120"
        - Unpaid
      - - A104
        - Ravi
        - "60"
        - Unpaid
      - - A105
        - Sven
        - "210"
        - Unpaid
      - - A108
        - Vik
        - "180"
        - Unpaid

- name: two-web-to-workbook
  task: Add the invoices of both pages below those in the ledger, and save
  files:
    page1.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Invoices</title></head><body>
      <h1>Invoices</h1>
      <table>
      <tr><th>Invoice</th><th>Client</th><th>Amount</th><th>Status</th></tr>
      <tr><td>A101</td><td>Mira</td><td>120</td><td>Unpaid</td></tr>
      <tr><td>A102</td><td>Otto</td><td>75</td><td>Paid</td></tr>
      <tr><td>A103</td><td>Pia</td><td>340</td><td>Paid</td></tr>
      <tr><td>A104</td><td>Ravi</td><td>60</td><td>Unpaid</td></tr>
      <tr><td>A105</td><td>Sven</td><td>210</td><td>Unpaid</td></tr>
      </table>
      <p><a href="page2.html">Next</a></p>
      </body></html>
    page2.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Invoices</title></head><body>
      <h1>Invoices</h1>
      <table>
      <tr><th>Invoice</th><th>Client</th><th>Amount</th><th>Status</th></tr>
      <tr><td>A106</td><td>Tara</td><td>99</td><td>Paid</td></tr>
      <tr><td>A107</td><td>Uma</td><td>15</td><td>Paid</td></tr>
      <tr><td>A108</td><td>Vik</td><td>180</td><td>Unpaid</td></tr>
      <tr><td>A109</td><td>Wanda</td><td>44</td><td>Paid</td></tr>
      </table>
      </body></html>
    ledger.xlsx:
      Sheet1:
      - [Invoice, Client, Amount, Status]
      - [A100, Lena, 30, Paid]
  open: [ledger.xlsx, page1.html]
  plan:
  - {do: read_list, into: bills}
  - {do: focus, title: ledger.xlsx}
  - {do: write_table, rows: '{bills}'}
  - {do: save}
  expect:
    files:
      ledger.xlsx:
        Sheet1:
        - [Invoice, Client, Amount, Status]
        - [A100, Lena, 30, Paid]
        - [A101, Mira, 120, Unpaid]
        - [A102, Otto, 75, Paid]
        - [A103, Pia, 340, Paid]
        - [A104, Ravi, 60, Unpaid]
        - [A105, Sven, 210, Unpaid]
        - [A106, Tara, 99, Paid]
        - [A107, Uma, 15, Paid]
        - [A108, Vik, 180, Unpaid]
        - [A109, Wanda, 44, Paid]

- name: two-rows-to-form
  task: Sign up everyone in Sales for the course, one form each
  files:
    staff.xlsx:
      Sheet1:
      - [Name, Team, Rate]
      - [Ada, Sales, 20]
      - [Ben, Support, 18]
      - [Cleo, Sales, 31]
      - [Dev, Design, 27]
    form.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Course signup</title></head><body>
      <h1>Course signup</h1>
      <form method="post" action="/send">
      <p><label for="name">Name</label> <input id="name" name="name" type="text"></p>
      <p><label for="team">Team</label> <input id="team" name="team" type="text"></p>
      <button type="submit">Send</button></form>
      </body></html>
  open: [form.html, staff.xlsx]
  plan:
  - {do: read_table, where: Team == 'Sales', into: people}
  - {do: focus, title: Course signup}
  - for_each: p
    in: people
    steps:
    - do: fill_form
      values: {Name: '{p.Name}', Team: '{p.Team}'}
    - {do: submit}
    - {do: press, keys: alt+left}
  expect:
    received:
    - {name: Ada, team: Sales}
    - {name: Cleo, team: Sales}

- name: two-text-to-cell
  task: Put the price of glue from the quote into the stock sheet, and save
  files:
    stock.xlsx:
      Sheet1:
      - [Item, Price, Count, Value]
      - - Nails
        - 2
        - 10
        - "=B2*C2"
      - - Glue
        - 5
        - 3
        - "=B3*C3"
      - - Tape
        - 4
        - 8
        - "=B4*C4"
      - - Total
        - ""
        - ""
        - "=SUM(D2:D4)"
    quote.txt: |
      Quote from Otto
      Glue now costs 6.5 each
  open: [stock.xlsx, quote.txt]
  plan:
  - {do: find_lines, containing: Glue, into: hits}
  - {let: cost, be: number(first(hits.text))}
  - {do: focus, title: stock.xlsx}
  - {do: set_cell, row: Glue, column: Price, value: '{cost}'}
  - {do: save}
  expect:
    files:
      stock.xlsx:
        Sheet1:
        - [Item, Price, Count, Value]
        - - Nails
          - 2
          - 10
          - "=B2*C2"
        - - Glue
          - 6.5
          - 3
          - "=B3*C3"
        - - Tape
          - 4
          - 8
          - "=B4*C4"
        - - Total
          - ""
          - ""
          - "=SUM(D2:D4)"

- name: two-total-to-letter
  task: Put the sum of the open invoices into the letter in place of OPENSUM, and save
  files:
    bills.xlsx:
      Sheet1:
      - [Client, Due, Amount, Status]
      - [Mira, 2031-06-30, 120, open]
      - [Otto, 2031-08-15, 75, open]
      - [Pia, 2031-05-02, 340, paid]
      - [Ravi, 2031-07-25, 60, open]
    letter.odt: ['# Statement', You owe **OPENSUM** euros.]
  open: [letter.odt, bills.xlsx]
  plan:
  - {do: summarize, how: sum, column: Amount, where: Status == 'open', into: owed}
  - {do: focus, title: letter.odt}
  - {do: replace_text, old: OPENSUM, new: '{owed}'}
  - {do: save}
  expect:
    files:
      letter.odt: ['# Statement', You owe **255** euros.]

- name: two-rows-to-slides
  task: Add a slide for each person in Sales with their rate, and save
  files:
    staff.xlsx:
      Sheet1:
      - [Name, Team, Rate]
      - [Ada, Sales, 20]
      - [Ben, Support, 18]
      - [Cleo, Sales, 31]
      - [Dev, Design, 27]
    talk.odp:
    - [Welcome, Plan for 2030]
    - [Goals, Grow sales, Hire two people]
  open: [talk.odp, staff.xlsx]
  plan:
  - {do: read_table, where: Team == 'Sales', into: people}
  - {do: focus, title: talk.odp}
  - for_each: p
    in: people
    steps:
    - do: add_slide
      title: '{p.Name}'
      text: ['Rate: {p.Rate}']
      at: end
  - {do: save}
  expect:
    files:
      talk.odp:
      - [Welcome, Plan for 2030]
      - [Goals, Grow sales, Hire two people]
      - [Ada, 'Rate: 20']
      - [Cleo, 'Rate: 31']

- name: two-sheet-picks-web-rows
  task: Send a reminder on the web page to each client whose invoice is open in my sheet
  files:
    page1.html: |
      <!doctype html>
      <html lang="en"><head><meta charset="utf-8"><title>Invoices</title></head><body>
      <h1>Invoices</h1>
      <table>
      <tr><th>Invoice</th><th>Client</th><th>Amount</th><th>Status</th><th>Action</th></tr>
      <tr><td>A101</td><td>Mira</td><td>120</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A101"><button>Remind</button></form></td></tr>
      <tr><td>A102</td><td>Otto</td><td>75</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A102"><button>Remind</button></form></td></tr>
      <tr><td>A103</td><td>Pia</td><td>340</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A103"><button>Remind</button></form></td></tr>
      <tr><td>A104</td><td>Ravi</td><td>60</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A104"><button>Remind</button></form></td></tr>
      <tr><td>A105</td><td>Sven</td><td>210</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A105"><button>Remind</button></form></td></tr>
      <tr><td>A106</td><td>Tara</td><td>99</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A106"><button>Remind</button></form></td></tr>
      <tr><td>A107</td><td>Uma</td><td>15</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A107"><button>Remind</button></form></td></tr>
      <tr><td>A108</td><td>Vik</td><td>180</td><td>Unpaid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A108"><button>Remind</button></form></td></tr>
      <tr><td>A109</td><td>Wanda</td><td>44</td><td>Paid</td><td><form method="post" action="/act"><input type="hidden" name="id" value="A109"><button>Remind</button></form></td></tr>
      </table>
      </body></html>
    bills.xlsx:
      Sheet1:
      - [Client, Due, Amount, Status]
      - [Mira, 2031-06-30, 120, open]
      - [Otto, 2031-08-15, 75, open]
      - [Pia, 2031-05-02, 340, paid]
      - [Ravi, 2031-07-25, 60, open]
  open: [page1.html, bills.xlsx]
  plan:
  - {do: read_table, where: Status == 'open', into: owing}
  - {do: focus, title: Invoices}
  - {do: click_in_rows, button: Remind, where: Client in owing.Client}
  expect:
    received:
    - {id: A101}
    - {id: A102}
    - {id: A104}
