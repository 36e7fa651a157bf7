import"/static/chunk-RHEYKRYJ.js";
