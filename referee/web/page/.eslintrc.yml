root: true
extends: eslint:recommended
env: {browser: true, es6: true}
parserOptions: {ecmaVersion: 2019, sourceType: script}
rules:
  # The files share one scope, which only tsc sees whole. It reports the undefined names.
  no-undef: off
  no-unused-vars: [error, {vars: local}]

  # It mistakes every assignment after an `await` for a race.
  require-atomic-updates: off

  # Nothing may turn text into markup or code.
  no-eval: error
  no-implied-eval: error
  no-new-func: error
  no-restricted-properties:
    - error
    - {property: innerHTML}
    - {property: outerHTML}
    - {property: insertAdjacentHTML}
    - {object: document, property: write}

  eqeqeq: error
  indent: [error, 4]
  max-len: [error, 100]
  max-lines-per-function: [error, 40]
  no-shadow: error
  no-var: error
  prefer-const: error
  quotes: [error, single, {avoidEscape: true}]
  semi: error
  strict: [error, global]
