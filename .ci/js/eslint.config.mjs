import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    languageOptions: { sourceType: "script" },
    rules: {
      // The scripts of one page share their names, and tsc checks those across the files.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-var": "error",
    },
  },
];
