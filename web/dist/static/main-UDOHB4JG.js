import"/static/chunk-Z2ZV4EAJ.js";
