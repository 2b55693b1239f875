// The NAME=VALUE words of CASE_ENV: all that a test passes on from its caller's environment, beside PATH.
export const caseEnvironment = Object.fromEntries(
  (process.env.CASE_ENV ?? '').split(' ').filter(Boolean).map(word => word.split(/=(.*)/s, 2)),
);
