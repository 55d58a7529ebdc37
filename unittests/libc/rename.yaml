# Names with a dot are intrinsics or private, and keep their names.
function: {source: '^([^.]+)$', transform: 'model_\1'}
global variable: {source: '^([^.]+)$', transform: 'model_\1'}
