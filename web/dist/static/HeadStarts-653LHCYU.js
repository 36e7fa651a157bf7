import{a as o}from"/static/chunk-BQV2KOVY.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-45YOSN7A.js";export{o as HeadStarts};
