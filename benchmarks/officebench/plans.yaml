# A plan for each task, by its id. The runner saves after each plan that gives no answer.
1-4-0:
- {do: set_cell, row: Bob, column: midterm1, value: 100}
1-4-2:
- {do: add_row, values: {Name: annual bonus, amount: $50000}}
1-5-0:
- {do: set_cell, row: Carol, column: midterm1, value: 98}
1-5-2:
- {do: summarize, how: sum, column: amount, into: yearly}
- {do: add_row, values: {Name: average salary, amount: "{floor(yearly / 365)}"}}
1-6-1:
- {do: add_column, name: Attendance, value: '"Y"'}
1-6-4:
- do: add_column
  name: Increase Percentage Per Year
  value: 5 if Name == "salary" else 10
1-7-0:
- {do: delete_rows, where: Name == "Alice"}
1-7-2:
- {do: delete_rows, where: "row_number(row) <= row_number(table[2])"}
1-7-4:
- {do: delete_rows, where: Name == "computer"}
1-8-0:
- {do: clear_cells, cells: all}
1-8-2:
- {do: delete_column, column: amount}
1-8-4:
- {do: delete_column, column: amount}
1-9-1:
- {do: read_table, into: scores}
- {let: mean, be: average(scores.midterm1)}
- {let: least, be: "min([abs(one - mean) for one in scores.midterm1])"}
- {do: read_table, where: abs(midterm1 - mean) == least, into: nearest}
- {do: add_row, values: "{first(nearest)}"}
1-9-3:
- {do: summarize, how: sum, column: amount, into: total}
- {do: add_row, values: {Name: Total, amount: "{total}"}}
1-9-5:
- {do: summarize, how: average, column: amount, into: mean}
- {do: add_row, values: {Name: Average, amount: "{mean}"}}
1-10-1:
- {do: look_up, column: Name, where: midterm2 < midterm1, into: names}
- {answer: "{names}"}
1-10-3:
- {do: update_rows, set: {amount: amount + min(table.amount)}, where: amount == max(table.amount)}
1-11-2:
- {do: summarize, how: sum, column: amount, into: yearly}
- {answer: "{yearly / 12}"}
1-12-0:
- {do: summarize, how: count, into: students}
- {do: summarize, how: count, where: '`Academic Standing` == "Senior"', into: seniors}
- {answer: "{students} students, of whom {seniors} are seniors"}
1-12-2:
- {do: look_up, row: Xihozun, column: HW2, into: score}
- {answer: "{score}"}
1-14-1:
- {do: move_column, column: midterm1, swap_with: midterm2}
1-14-4:
- {do: read_table, into: costs}
- {let: ranked, be: 'sorted(costs, "amount")'}
- {do: swap_rows, first: "{ranked[-1]}", second: "{ranked[-2]}"}
