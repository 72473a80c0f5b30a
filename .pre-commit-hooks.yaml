- id: cardc-check
  name: cardc check
  description: Compile the set's cards and read its scenarios.
  entry: cardc check
  args: [.]
  language: python
  # Declarations hold across files, so the whole set is checked whichever file changed.
  pass_filenames: false
  always_run: true
