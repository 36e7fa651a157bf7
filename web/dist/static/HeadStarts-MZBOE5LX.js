import{a as o}from"/static/chunk-XXWYULQS.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-MWK5T3KU.js";export{o as HeadStarts};
