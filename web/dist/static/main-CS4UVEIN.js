import"/static/chunk-NBNPKD2H.js";
