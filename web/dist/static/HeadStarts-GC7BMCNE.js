import{a as o}from"/static/chunk-QFOPP5AI.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-B4FOEDII.js";export{o as HeadStarts};
