import"/static/chunk-2KRAR3H3.js";
