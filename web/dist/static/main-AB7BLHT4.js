import"/static/chunk-H3IKLZLM.js";
