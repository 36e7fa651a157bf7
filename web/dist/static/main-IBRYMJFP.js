import"/static/chunk-WIXDXUSR.js";
