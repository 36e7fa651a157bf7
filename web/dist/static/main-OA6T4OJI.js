import"/static/chunk-COVUWOXI.js";
