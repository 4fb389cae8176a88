// Paths are from the repository's root, where browser.sh runs eslint.

import js from '@eslint/js';
import globals from 'globals';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
  property,
  message: 'Names must stay text.',
}));

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      'prefer-const': 'error',
      'no-var': 'error',
      'no-restricted-properties': ['error', ...markup],
    },
  },
  {
    files: ['gui-adapters/web/page/**', 'daemon/arena/src/report/viewer/script/**'],
    languageOptions: { globals: globals.browser },
  },
  { files: ['tests/interop/browser/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
