import"/static/chunk-ZXRY2SJO.js";
