// With a relative base, the page works from any folder of a host.
export default {
  base: "./",
  worker: { format: "es" },
  build: { assetsInlineLimit: 0, modulePreload: false },
};
