import"/static/chunk-X26YTYGM.js";
