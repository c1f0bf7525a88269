version: 3
task: Add the people {names} of {domain}
parameters:
  names: Ada, Max
  domain: example.org
steps:
- for_each: name
  in: split(names, ", ")
  steps:
  - if: name != "Nobody"
    then:
    - routine: add contact
      with: {full_name: '{name}', email: '{lower(name)}@{domain}'}
    else:
    - {do: set_field, field: Full name, value: Guest}
    - {do: type, target: Email, text: 'guest@{domain}'}
    - {do: click, target: {role: button, name: Add contact}, shows: Stored}
- {do: read, target: {role: field, label: Full name}, into: left}
