import"/static/chunk-LG2CJ7ZQ.js";
