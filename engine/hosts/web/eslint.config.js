// `lint` runs this from the repository's root, since the samples and the tests lie outside the package.

import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  js.configs.recommended,
  {
    files: ["engine/hosts/web/src/*.ts", "samples/web/*.js"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: {
      parserOptions: { project: ["tsconfig.json", "tsconfig.samples.json"], tsconfigRootDir: import.meta.dirname },
    },
    // The type checker knows which names there are.
    rules: { "no-undef": "off" },
  },
  { files: ["tests/**/*.mjs"], languageOptions: { globals: { ...globals.browser, ...globals.node } } },
);
