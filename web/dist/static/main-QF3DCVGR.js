import"/static/chunk-CAXDSD2S.js";
