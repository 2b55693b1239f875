# Where Homebrew's style differs from RuboCop's.
AllCops:
  NewCops: enable
  SuggestExtensions: false
Style/StringLiterals:
  EnforcedStyle: double_quotes
Style/StringLiteralsInInterpolation:
  EnforcedStyle: double_quotes
Layout/SpaceAroundOperators:
  Enabled: false
