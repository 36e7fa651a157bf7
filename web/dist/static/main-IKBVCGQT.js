import"/static/chunk-7DXINSQN.js";
