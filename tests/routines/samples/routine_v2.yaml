version: 2
task: ''
parameters:
  claimant: Ada Lovelace
  place: London
steps:
- do: type
  text: '{claimant}'
  target: {role: field, label: 'Claimant:'}
  window: {program: Gtk_form.py, title: Claims}
  replace: true
- do: type
  text: '{place}'
  target: {role: field, label: 'Place:'}
  window: {program: Gtk_form.py, title: Claims}
  replace: true
- do: click
  target: {role: button, name: Save}
  window: {program: Gtk_form.py, title: Claims}
  shows: Your claim was saved
  ending:
    says: [Your claim was saved.]
    empties: true
