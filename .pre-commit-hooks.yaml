# Both hooks check the whole repository, since an edit of the policy or of a registry bears on files that did not change.
- id: idlint
  name: idlint
  description: Check that the repository keeps to its identifier standard.
  entry: idlint
  language: golang
  pass_filenames: false
  always_run: true
- id: idlint-system
  name: idlint
  description: The same check, with the idlint that is on the PATH.
  entry: idlint
  language: system
  pass_filenames: false
  always_run: true
