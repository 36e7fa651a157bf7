import"/static/chunk-SUKAG5MG.js";
