format_version: '2.0'
input_files: [fixed.c, driver.c]
properties:
  - property_file: memory.prp
    expected_verdict: true
options:
  language: C
  data_model: LP64
