packages:
  - packages/*
  - examples
  - test

verifyDepsBeforeRun: install
ignoredBuiltDependencies:
  - esbuild
