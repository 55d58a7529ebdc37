dest:
  semantic: memory
  memory: {type: write, size: 6}
src:
  semantic: memory
  memory: {type: read, size: 4}
n:
  scalar: {maxvalue: 4}
