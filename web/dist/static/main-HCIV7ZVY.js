import"/static/chunk-JGSTWW4X.js";
