format_version: '2.0'
input_files: release.c
properties:
  - property_file: valid-memsafety.prp
    expected_verdict: false
    subproperty: valid-free
options:
  language: C
  data_model: LP64
