import"/static/chunk-HTSMBAQJ.js";
