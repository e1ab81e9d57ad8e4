- id: rollcast
  name: rollcast
  description: Forecast start, rollout, drain and shutdown, and fail on an error
  language: golang
  entry: rollcast check
  # Whole folders, since a finding can be about objects in several files.
  args: [.]
  pass_filenames: false
  files: \.(ya?ml|json|tpl)$
