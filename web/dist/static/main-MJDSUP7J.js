import"/static/chunk-V43BKLGR.js";
