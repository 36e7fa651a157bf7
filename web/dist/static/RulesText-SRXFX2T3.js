import{a as o}from"/static/chunk-A2LBJXP2.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-GL2HA5F2.js";export{o as RulesText};
