import"/static/chunk-WUUWKFHE.js";
