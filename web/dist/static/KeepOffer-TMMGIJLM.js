import{a as o}from"/static/chunk-4RGK6VGV.js";import"/static/chunk-VKZTEP55.js";import"/static/chunk-W7XY2UU3.js";import"/static/chunk-COVUWOXI.js";export{o as KeepOffer};
